if(NOT TARGET tarsier_io)
    return()
endif()

add_library(tarsier_file_makers STATIC makers.c)
tarsier_strict(tarsier_file_makers)
target_link_libraries(tarsier_file_makers PUBLIC tarsier_test_support PkgConfig::TARSIER_CODECS)

foreach(name arrays image_files lens_files outputs picture_ends public_pictures)
    tarsier_add_suite(${name} ${name}.c)
    target_link_libraries(test_${name} PRIVATE tarsier_file_makers tarsier_io_static)
    set_tests_properties(${name} PROPERTIES LABELS io)
endforeach()
target_compile_definitions(test_lens_files PRIVATE KEPT_LENS="${CMAKE_CURRENT_SOURCE_DIR}/lens.yaml")
