find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
endif()
if(NOT CMOCKA_FOUND)
    message(STATUS "Tarsier: leaving out the tests, which need libcmocka-dev and pkg-config")
    return()
endif()

# The tests walk the catalogue, also in a build without the programs.
if(NOT TARGET tarsier_catalog)
    add_subdirectory(../board/catalog board-catalog)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(tarsier_test_support STATIC ${support_sources})
tarsier_strict(tarsier_test_support)
target_link_libraries(tarsier_test_support PUBLIC
    tarsier_catalog tarsier_static PkgConfig::CMOCKA Threads::Threads m)

# Lets support/heap.c count the heap calls of everything that is linked statically.
function(tarsier_count_heap_calls target)
    foreach(function malloc calloc realloc free aligned_alloc posix_memalign)
        target_link_options(${target} PRIVATE LINKER:--wrap=${function})
    endforeach()
    target_link_options(${target} PRIVATE LINKER:--undefined=heap_calls)
endfunction()

# Lets support/threads.c refuse the threads that the same code starts.
function(tarsier_watch_threads target)
    target_link_options(${target} PRIVATE LINKER:--wrap=pthread_create,--wrap=pthread_join)
endfunction()

# A cmocka program, bin/test_<name>, that ctest runs as <name>.
function(tarsier_add_suite name)
    add_executable(test_${name} ${ARGN})
    tarsier_strict(test_${name})
    target_link_libraries(test_${name} PRIVATE tarsier_test_support)
    tarsier_count_heap_calls(test_${name})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

if(TARSIER_NEON)
    file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS kernels/*.c)
    tarsier_add_suite(kernels ${kernel_sources})
endif()

# Each file in these folders is a suite of its own.
foreach(folder core ops)
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${folder}/*.c)
    foreach(suite ${suites})
        get_filename_component(name ${suite} NAME_WE)
        tarsier_add_suite(${name} ${suite})
        set_tests_properties(${name} PROPERTIES LABELS ${folder})
    endforeach()
endforeach()

foreach(part catalog model abi stress opencl io camera cli gstreamer python conformance bench vm
    install fuzz coverage page)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt")
        add_subdirectory(${part})
    endif()
endforeach()
