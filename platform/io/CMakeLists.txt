find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(CODECS IMPORTED_TARGET GLOBAL libpng libjpeg libexif)
endif()
if(NOT CODECS_FOUND)
    message(STATUS "Tarsier: leaving out files, cameras and the command, which need "
        "libpng-dev, libjpeg-dev, libexif-dev and pkg-config")
    return()
endif()

# Makes the libraries <name> and <name>_static from the objects <name>_objects, with the headers in
# the current folder's include/. Each builds on the library `base` of its own sort.
function(tarsier_add_library name base)
    add_library(${name}_objects OBJECT ${ARGN})
    tarsier_strict(${name}_objects)
    target_include_directories(${name}_objects PRIVATE
        $<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>)
    add_library(${name} SHARED $<TARGET_OBJECTS:${name}_objects>)
    add_library(${name}_static STATIC $<TARGET_OBJECTS:${name}_objects>)
    foreach(suffix "" _static)
        add_library(tarsier::${name}${suffix} ALIAS ${name}${suffix})
        set_target_properties(${name}${suffix} PROPERTIES
            OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
        target_include_directories(${name}${suffix} PUBLIC
            $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
        target_link_libraries(${name}${suffix} PUBLIC ${base}${suffix})
    endforeach()
    install(TARGETS ${name} ${name}_static)
    install(DIRECTORY include/tarsier TYPE INCLUDE)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
tarsier_add_library(tarsier_io tarsier ${sources} ../common/errors.c)
foreach(target tarsier_io_objects tarsier_io tarsier_io_static)
    target_link_libraries(${target} PRIVATE PkgConfig::CODECS)
endforeach()
