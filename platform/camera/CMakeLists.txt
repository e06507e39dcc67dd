if(NOT TARGET tarsier_io)
    return()
endif()

tarsier_add_library(tarsier_camera tarsier_io
    camera.c clock.c images.c polygon.c scene.c scene_picture.c video.c y4m.c y4m_header.c)
