# The libraries that count lines link only into programs that count theirs.
if(NOT TARGET tarsier_camera OR TARSIER_COVERAGE OR CMAKE_C_FLAGS MATCHES "-fsanitize")
    return()
endif()

# No suite of the usual kind: those use today's headers and the static libraries.
add_executable(test_old_program old_program.c)
tarsier_strict(test_old_program)
target_compile_definitions(test_old_program PRIVATE
    OLD_MODEL="${CMAKE_CURRENT_SOURCE_DIR}/version-1.0.model")
target_link_libraries(test_old_program PRIVATE tarsier_camera PkgConfig::CMOCKA m)
add_test(NAME old_program COMMAND test_old_program)
