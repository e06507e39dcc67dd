option(TARSIER_FFMPEG "Build the module for video files, if FFmpeg's libraries are found" ON)
if(NOT TARSIER_FFMPEG)
    return()
endif()

find_package(PkgConfig)
# Asked afresh each time, since an upgrade of FFmpeg changes the module's name. These are 4.4's.
set(TARSIER_LIBAV_FOUND "" CACHE INTERNAL "")
pkg_check_modules(TARSIER_LIBAV QUIET IMPORTED_TARGET
    libavformat>=58.76 libavcodec>=58.134 libavutil libswscale)
if(NOT TARSIER_LIBAV_FOUND)
    message(STATUS "Tarsier: leaving out the FFmpeg module, which needs "
        "libavformat-dev, libavcodec-dev and libswscale-dev, 4.4 or later")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tarsier_ffmpeg MODULE ${sources} ../../common/errors.c)
tarsier_strict(tarsier_ffmpeg)
string(REGEX MATCH "^[0-9]+" major "${TARSIER_LIBAV_libavcodec_VERSION}")
set_target_properties(tarsier_ffmpeg PROPERTIES PREFIX "" OUTPUT_NAME ffmpeg-${major}
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tarsier")
target_include_directories(tarsier_ffmpeg PRIVATE ../../io/include)
target_link_libraries(tarsier_ffmpeg PRIVATE PkgConfig::TARSIER_LIBAV)
add_dependencies(tarsier_camera tarsier_ffmpeg)
add_dependencies(tarsier_camera_static tarsier_ffmpeg)
install(TARGETS tarsier_ffmpeg DESTINATION "${CMAKE_INSTALL_LIBDIR}/tarsier" COMPONENT video)
