# These hold the catalogue against the headers and the library. None depends on the processor.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

tarsier_add_suite(catalog_entries entries.c)
tarsier_add_suite(catalog_headers headers.c)
target_compile_definitions(test_catalog_headers PRIVATE
    HEADERS="${PROJECT_SOURCE_DIR}/core/include/tarsier")

if(TARGET tarsier_command)
    # The command with a catalogue of faulty operations in the place of the real one.
    add_executable(faulty-tarsier faulty_operations.c $<TARGET_OBJECTS:tarsier_command>)
    tarsier_strict(faulty-tarsier)
    get_target_property(libraries tarsier_command LINK_LIBRARIES)
    target_link_libraries(faulty-tarsier PRIVATE ${libraries})
    add_dependencies(faulty-tarsier tarsier_command)

    # selftest must fail for `fault`, and say `words`.
    function(tarsier_add_selftest_fault name fault backend words)
        add_test(NAME selftest_${name} COMMAND sh -c "\"$0\" \"$@\"; echo status $?"
            $<TARGET_FILE:faulty-tarsier> selftest --json --backend ${backend})
        set_tests_properties(selftest_${name} PROPERTIES
            ENVIRONMENT "FAULT=${fault};ASAN_OPTIONS=detect_leaks=0"
            PASS_REGULAR_EXPRESSION "${words}")
    endfunction()
    set(failed "\"passed\":false.*")
    tarsier_add_selftest_fault(passes_written_zeros none scalar "\"passed\":true.*status 0")
    tarsier_add_selftest_fault(fails_unwritten_zeros skips scalar "${failed}differs.*status 1")
    tarsier_add_selftest_fault(fails_if_none_writes idles scalar "${failed}differs.*status 1")
    tarsier_add_selftest_fault(fails_a_cpu_that_refuses refuses scalar "${failed}status 1")
    if(TARGET tarsier_opencl)
        tarsier_add_selftest_fault(fails_a_device_that_refuses refuses opencl
            "${failed}supports no operation.*status 1")
        set_tests_properties(selftest_fails_a_device_that_refuses PROPERTIES LABELS opencl-runtime)
    endif()
endif()
