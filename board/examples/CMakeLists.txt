# Each NAME.c here becomes bin/NAME. Examples use only the public headers and those beside
# them, and are not installed.
add_custom_target(tarsier_examples)
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(example ${examples})
    get_filename_component(name ${example} NAME_WE)
    add_executable(example_${name} ${example})
    tarsier_strict(example_${name})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE tarsier_camera_static m)
    add_dependencies(tarsier_examples example_${name})
endforeach()
