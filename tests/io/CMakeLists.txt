if(NOT TARGET tarsier_io)
    return()
endif()

foreach(name image_files outputs public_pictures)
    tarsier_add_suite(${name} ${name}.c)
    target_link_libraries(test_${name} PRIVATE tarsier_io_static PkgConfig::TARSIER_CODECS)
    set_tests_properties(${name} PROPERTIES LABELS io)
endforeach()

# It replaces glibc's malloc(), as the sanitizers do.
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
    tarsier_add_suite(short_of_memory short_of_memory.c)
    target_link_libraries(test_short_of_memory PRIVATE tarsier_camera_static)
    set_tests_properties(short_of_memory PROPERTIES LABELS io)
endif()
