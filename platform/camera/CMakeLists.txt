if(NOT TARGET tarsier_io)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
tarsier_add_library(tarsier_camera tarsier_io ${sources})
# The shared tarsier_io hides these functions; the static one lends them.
target_sources(tarsier_camera PRIVATE ../common/errors.c)
tarsier_strict(tarsier_camera)
target_compile_definitions(tarsier_camera_objects PRIVATE
    TSR_LIBDIR="${CMAKE_INSTALL_LIBDIR}" TSR_FULL_LIBDIR="${CMAKE_INSTALL_FULL_LIBDIR}")
foreach(target tarsier_camera tarsier_camera_static)
    target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endforeach()

add_subdirectory(libcamera)
