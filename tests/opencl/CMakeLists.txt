# No OpenCL driver runs under QEMU.
if(NOT TARGET tarsier_opencl OR CMAKE_CROSSCOMPILING)
    return()
endif()

# The suites of tests/ops whose operations have kernels.
set(operations
    convert
    corners
    harris
    minmax
    sobel
)

# PoCL would otherwise compile each kernel again for every shape of launch.
set(environment TARSIER_TEST_BACKEND=opencl POCL_WORK_GROUP_SPECIALIZATION=0
    "TARSIER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")

foreach(name IN LISTS operations)
    add_test(NAME opencl_${name} COMMAND test_${name})
    set_tests_properties(opencl_${name} PROPERTIES
        LABELS opencl SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "${environment}")
endforeach()
