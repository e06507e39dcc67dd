# Each FAMILY/NAME.c defines catalog_NAME. Their list is made here, so that nobody keeps it.
file(GLOB entries CONFIGURE_DEPENDS */*.c)
set(declarations "")
set(addresses "")
foreach(entry ${entries})
    get_filename_component(name ${entry} NAME_WE)
    string(APPEND declarations "extern const catalog_operation catalog_${name};\n")
    string(APPEND addresses "    &catalog_${name},\n")
endforeach()
configure_file(operations.c.in operations.c)

add_library(tarsier_catalog STATIC
    call.c params.c picture.c ${entries} "${CMAKE_CURRENT_BINARY_DIR}/operations.c")
tarsier_strict(tarsier_catalog)
target_link_libraries(tarsier_catalog PUBLIC tarsier_static m)
