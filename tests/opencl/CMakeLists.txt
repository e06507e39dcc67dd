# No OpenCL driver runs under QEMU.
if(NOT TARGET tarsier_opencl OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_test(NAME opencl_no_cycles COMMAND_EXPAND_LISTS
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/no-cycles" "${CMAKE_NM}" "$<TARGET_OBJECTS:tarsier_opencl>")

# The suites of tests/ops that are named for an operation with kernels: blur and blur_box for
# cl/ops/filter/blur.c. The chain runs several.
set(operations edge_chain)
file(GLOB drivers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/cl"
    "${PROJECT_SOURCE_DIR}/cl/ops/*/*.c")
foreach(driver IN LISTS drivers)
    string(REGEX REPLACE "\\.c$" "" stem "${driver}")
    file(GLOB suites "../${stem}.c" "../${stem}_*.c")
    foreach(suite IN LISTS suites)
        get_filename_component(name "${suite}" NAME_WE)
        list(APPEND operations ${name})
    endforeach()
endforeach()
list(REMOVE_DUPLICATES operations)

foreach(name IN LISTS operations)
    add_test(NAME opencl_${name} COMMAND test_${name})
endforeach()

# The suites of the runtime, which reach the driver through the shim.
set(runtime bands cache cpu_only every_operation failures images import traffic)
add_library(opencl_shim MODULE shim.c)
target_link_libraries(opencl_shim PRIVATE tarsier_opencl_headers ${CMAKE_DL_LIBS})
tarsier_strict(opencl_shim)
add_library(opencl_rig STATIC rig.c)
target_link_libraries(opencl_rig PUBLIC tarsier_test_support tarsier_opencl_headers)
target_compile_definitions(opencl_rig PRIVATE SHIM_PATH="$<TARGET_FILE:opencl_shim>")
add_dependencies(opencl_rig opencl_shim)
tarsier_strict(opencl_rig)
foreach(name IN LISTS runtime)
    tarsier_add_suite(opencl_${name} ${name}.c)
    target_link_libraries(test_opencl_${name} PRIVATE opencl_rig)
endforeach()

if(TARGET tarsier_command)
    add_test(NAME opencl_selftest COMMAND tarsier_command selftest --backend opencl)
    add_test(NAME opencl_bench COMMAND tarsier_command bench --backend opencl --size 50x20 --tune
        --only "sobel 3" --repeat 1)
    list(APPEND runtime selftest bench)
endif()

# PoCL would otherwise compile each kernel again for every shape of launch. Drivers never free all
# of their memory; the shim and a counting allocator watch for leaks of ours.
set(environment TARSIER_TEST_BACKEND=opencl POCL_WORK_GROUP_SPECIALIZATION=0
    ASAN_OPTIONS=detect_leaks=0 "TARSIER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")
foreach(name IN LISTS operations runtime)
    set_tests_properties(opencl_${name} PROPERTIES
        LABELS opencl SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "${environment}")
endforeach()
# Optimising these kernels for every pair of sizes takes PoCL minutes. It optimises the usual pair
# in the other suites, and Rusticl all of them.
set_property(TEST opencl_corners opencl_harris APPEND PROPERTY
    ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable TARSIER_CACHE_DIR=)
list(TRANSFORM runtime PREPEND opencl_)
set_tests_properties(${runtime} PROPERTIES LABELS opencl-runtime)
