if(NOT TARGET tarsier_io)
    return()
endif()

foreach(name image_files outputs public_pictures)
    tarsier_add_suite(${name} ${name}.c)
    target_link_libraries(test_${name} PRIVATE tarsier_io_static PkgConfig::TARSIER_CODECS)
    set_tests_properties(${name} PROPERTIES LABELS io)
endforeach()
