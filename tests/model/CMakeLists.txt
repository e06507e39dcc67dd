tarsier_add_suite(model_format format.c)
target_compile_definitions(test_model_format PRIVATE SAVED_MODELS="${CMAKE_CURRENT_SOURCE_DIR}")

# Seconds at full speed, but many minutes under an emulator or a sanitizer.
if(NOT CMAKE_CROSSCOMPILING AND CMAKE_BUILD_TYPE STREQUAL "Release"
        AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage")
    tarsier_add_suite(classify_all_colors all_colors.c)
endif()
