option(TARSIER_GSTREAMER "Build the GStreamer plugin, if GStreamer is found" ON)
if(NOT TARSIER_GSTREAMER)
    return()
endif()

find_package(PkgConfig)
pkg_check_modules(TARSIER_GST QUIET IMPORTED_TARGET GLOBAL gstreamer-video-1.0>=1.14)
if(NOT TARSIER_GST_FOUND)
    message(STATUS "Tarsier: leaving out the GStreamer plugin, which needs "
        "libgstreamer-plugins-base1.0-dev")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c elements/*.c)
add_library(gsttarsier MODULE ${sources})
tarsier_strict(gsttarsier)
set_target_properties(gsttarsier PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gstreamer-1.0")
# JetPack 4 has GLib 2.56.
target_compile_definitions(gsttarsier PRIVATE TSR_VERSION_TEXT="${PROJECT_VERSION}"
    GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_56 GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_56)
# Tarsier is linked in and hidden: the plugin is one file, and its host may use another version.
target_link_libraries(gsttarsier PRIVATE tarsier_common tarsier_camera_static
    PkgConfig::TARSIER_GST m)
target_link_options(gsttarsier PRIVATE LINKER:--exclude-libs=ALL,--as-needed)
install(TARGETS gsttarsier DESTINATION "${CMAKE_INSTALL_LIBDIR}/gstreamer-1.0"
    COMPONENT gstreamer OPTIONAL)
