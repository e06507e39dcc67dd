if(NOT TARGET tarsier_command OR CMAKE_CROSSCOMPILING)
    return()
endif()
get_target_property(has_page tarsier_command HAS_PAGE)
find_program(TARSIER_PYTEST pytest-3)
if(NOT has_page OR NOT TARSIER_PYTEST)
    message(STATUS "Tarsier: leaving out the live page's tests, which need it and python3-pytest")
    return()
endif()

# The tests look for it in this folder, by the command's path.
add_library(pretend_camera MODULE pretend_camera.c)
tarsier_strict(pretend_camera)
target_link_libraries(pretend_camera PRIVATE Threads::Threads m)
set_target_properties(pretend_camera PROPERTIES OUTPUT_NAME camera-pretend
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# test_browser.py needs Chromium, so it is left to `.ci/run page`.
add_test(NAME page WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND "${TARSIER_PYTEST}" -p no:cacheprovider --ignore test_browser.py)
set_tests_properties(page PROPERTIES LABELS cli TIMEOUT 900
    ENVIRONMENT "TARSIER=$<TARGET_FILE:tarsier_command>;PYTHONDONTWRITEBYTECODE=1")
