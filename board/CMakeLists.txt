if(NOT TARGET tarsier_camera)
    return()
endif()

add_subdirectory(cli)
