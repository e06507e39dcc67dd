find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(TARSIER_CODECS IMPORTED_TARGET GLOBAL libpng libjpeg libexif yaml-0.1)
endif()
if(NOT TARSIER_CODECS_FOUND)
    message(STATUS "Tarsier: leaving out files and cameras, which need "
        "libpng-dev, libjpeg-dev, libexif-dev, libyaml-dev and pkg-config")
    message(STATUS "Tarsier: leaving out the command, which needs those and libjson-c-dev")
    message(STATUS "Tarsier: leaving out the libcamera module, which needs those, "
        "libcamera-dev and g++")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tarsier_io_objects OBJECT ${sources} ../common/errors.c)
tarsier_strict(tarsier_io_objects)
target_include_directories(tarsier_io_objects PRIVATE include)
target_link_libraries(tarsier_io_objects PRIVATE PkgConfig::TARSIER_CODECS)

tarsier_add_library(tarsier_io BASE tarsier
    HEADERS include OBJECTS $<TARGET_OBJECTS:tarsier_io_objects>)
target_link_libraries(tarsier_io PRIVATE PkgConfig::TARSIER_CODECS)
# Installed files name the codecs without this build's paths.
list(TRANSFORM TARSIER_CODECS_STATIC_LIBRARIES PREPEND -l OUTPUT_VARIABLE codec_flags)
target_link_libraries(tarsier_io_static PRIVATE
    $<BUILD_INTERFACE:PkgConfig::TARSIER_CODECS> "$<INSTALL_INTERFACE:${codec_flags}>")
tarsier_install_pkg_config(tarsier_io DESCRIPTION "Image files for Tarsier"
    REQUIRES tarsier STATIC_FLAGS ${codec_flags})
