if(NOT TARGET tarsier_io)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tarsier_camera_objects OBJECT ${sources})
tarsier_strict(tarsier_camera_objects)
target_include_directories(tarsier_camera_objects PRIVATE include ../io/include)
target_link_libraries(tarsier_camera_objects PRIVATE PkgConfig::TARSIER_CODECS)
target_compile_definitions(tarsier_camera_objects PRIVATE
    TSR_LIBDIR="${CMAKE_INSTALL_LIBDIR}" TSR_FULL_LIBDIR="${CMAKE_INSTALL_FULL_LIBDIR}")

tarsier_add_library(tarsier_camera BASE tarsier_io
    HEADERS include OBJECTS $<TARGET_OBJECTS:tarsier_camera_objects>)
# The shared tarsier_io hides these functions; the static one lends them.
target_sources(tarsier_camera PRIVATE ../common/errors.c)
tarsier_strict(tarsier_camera)
target_link_libraries(tarsier_camera PRIVATE PkgConfig::TARSIER_CODECS)
foreach(target tarsier_camera tarsier_camera_static)
    target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endforeach()
tarsier_install_pkg_config(tarsier_camera DESCRIPTION "Cameras and video for Tarsier"
    REQUIRES tarsier_io STATIC_FLAGS -pthread -ldl)

add_subdirectory(libcamera)
add_subdirectory(ffmpeg)
