if(NOT TARGET tarsier_camera)
    return()
endif()

foreach(name sources scene y4m)
    tarsier_add_suite(${name} ${name}.c)
    target_link_libraries(test_${name} PRIVATE tarsier_camera_static)
    set_tests_properties(${name} PROPERTIES LABELS camera)
endforeach()
