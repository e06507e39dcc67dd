add_subdirectory(catalog)
add_subdirectory(python)

if(NOT TARGET tarsier_camera)
    return()
endif()

add_subdirectory(common)
add_subdirectory(cli)
add_subdirectory(examples)
add_subdirectory(gstreamer)
