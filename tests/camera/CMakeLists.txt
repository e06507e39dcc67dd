if(NOT TARGET tarsier_camera)
    return()
endif()

foreach(name events sources scene y4m)
    tarsier_add_suite(${name} ${name}.c)
    target_link_libraries(test_${name} PRIVATE tarsier_camera_static)
    set_tests_properties(${name} PROPERTIES LABELS camera)
endforeach()

# What only a Pi or a webcam would otherwise reach, called directly.
foreach(name camera_module flip mjpeg)
    tarsier_add_suite(${name} ${name}.c)
    target_link_libraries(test_${name} PRIVATE tarsier_camera_static PkgConfig::TARSIER_CODECS)
    set_tests_properties(${name} PROPERTIES LABELS camera)
endforeach()

if(TARGET tarsier_libcamera AND NOT CMAKE_CROSSCOMPILING)
    enable_language(CXX)
    tarsier_add_suite(libcamera_controls libcamera_controls.cpp)
    set_target_properties(test_libcamera_controls PROPERTIES CXX_STANDARD 20)
    target_link_libraries(test_libcamera_controls PRIVATE PkgConfig::TARSIER_LIBCAMERA)
    set_tests_properties(libcamera_controls PROPERTIES LABELS camera)
endif()
