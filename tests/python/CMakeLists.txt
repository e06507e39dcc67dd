# The suite of the Python package. tests/python/installs runs it on wheels, and under QEMU.
if(NOT TARGET tarsier_python OR CMAKE_CROSSCOMPILING OR NOT TARGET PkgConfig::JSON_C)
    return()
endif()
# The thread sanitizer must be in a program from its start, and Python is not built with it.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=thread")
    return()
endif()

add_executable(record_catalog record_catalog.c)
tarsier_strict(record_catalog)
target_link_libraries(record_catalog PRIVATE tarsier_catalog tarsier_camera_static PkgConfig::JSON_C)
add_dependencies(record_catalog tarsier_python)
add_test(NAME python_record COMMAND record_catalog calls.json calls.bin)
set_tests_properties(python_record PROPERTIES FIXTURES_SETUP recorded_calls)

set(environment "PYTHONPATH=${PROJECT_BINARY_DIR}/python"
    "TARSIER_TEST_CALLS=${CMAKE_CURRENT_BINARY_DIR}")
set(left_out "")
if(NOT TARGET tarsier_opencl)
    string(APPEND left_out " and not opencl")
endif()
if(CMAKE_C_FLAGS MATCHES "-fsanitize=address")
    execute_process(COMMAND "${CMAKE_C_COMPILER}"
        -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
        OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
    # Python never frees all of its memory, and the sanitizer holds back what it does free.
    list(APPEND environment "LD_PRELOAD=${runtime}" PYTHONMALLOC=malloc
        ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1)
    string(APPEND left_out " and not memory")
endif()
string(REGEX REPLACE "^ and " "" left_out "${left_out}")

add_test(NAME python
    COMMAND "${Python_EXECUTABLE}" -m pytest "${CMAKE_CURRENT_SOURCE_DIR}" "-m=${left_out}")
set_tests_properties(python PROPERTIES
    FIXTURES_REQUIRED recorded_calls ENVIRONMENT "${environment}" TIMEOUT 600)
