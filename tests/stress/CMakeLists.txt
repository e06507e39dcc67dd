# None of this depends on the processor, and it is slow under an emulator.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

tarsier_add_suite(many_contexts many_contexts.c)
tarsier_add_suite(shortages shortages.c)
tarsier_watch_threads(test_shortages)
tarsier_add_suite(steady steady.c)

# It replaces glibc's malloc(), as the sanitizers do.
if(TARGET tarsier_camera AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
    tarsier_add_suite(file_shortages file_shortages.c)
    target_link_libraries(test_file_shortages PRIVATE tarsier_file_makers tarsier_camera_static)
endif()
