option(TARSIER_FUZZERS "Build the libFuzzer targets (needs clang and a sanitizer)" OFF)
if(NOT TARSIER_FUZZERS OR NOT TARGET tarsier_command)
    return()
endif()

# The fuzzers link the same objects as the suites. Tracing each comparison helps them through a
# parser, but would slow every loop over pixels severalfold.
foreach(target objects neon neon_v3)
    if(TARGET tarsier_${target})
        target_compile_options(tarsier_${target} PRIVATE
            -fsanitize-coverage=inline-8bit-counters,pc-table)
    endif()
endforeach()
foreach(target io_objects camera_objects)
    target_compile_options(tarsier_${target} PRIVATE
        -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
endforeach()

add_library(fuzz_picture STATIC picture.c)
tarsier_strict(fuzz_picture)
target_link_libraries(fuzz_picture PUBLIC tarsier_io_static)

# The command's readers of text. They are few and small, so they are compiled again.
set(readers cli/fail.c cli/kernel_file.c cli/options.c cli/samples.c cli/text.c
    common/checks.c common/numbers.c)
list(TRANSFORM readers PREPEND "${PROJECT_SOURCE_DIR}/board/")
add_library(fuzz_text STATIC text.c ${readers})
tarsier_strict(fuzz_text)
target_compile_options(fuzz_text PRIVATE -fsanitize=fuzzer-no-link)
target_link_libraries(fuzz_text PUBLIC tarsier_io_static)
target_link_options(fuzz_text INTERFACE LINKER:--wrap=fail,--wrap=realloc,--wrap=free)

# What reads the live page's requests, likewise.
set(readers cli/fail.c cli/options.c cli/serve/guard.c cli/serve/settings.c common/checks.c
    common/color_ranges.c common/numbers.c common/tag_families.c)
list(TRANSFORM readers PREPEND "${PROJECT_SOURCE_DIR}/board/")
add_library(fuzz_serving OBJECT ${readers})
tarsier_strict(fuzz_serving)
target_compile_options(fuzz_serving PRIVATE -fsanitize=fuzzer-no-link)
target_link_libraries(fuzz_serving PUBLIC tarsier_io_static PkgConfig::JSON_C)

# bin/fuzz_<name>, and a test that tries `runs` inputs, starting from the files in seeds/<name>.
function(tarsier_add_fuzzer name runs)
    add_executable(fuzz_${name} ${name}.c)
    tarsier_strict(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN} tarsier_camera_static tarsier_test_support)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    list(JOIN seeds "," seeds)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=${runs} -seed_inputs=${seeds}
        -timeout=120 -verbosity=0)
    # What a fuzzer happens to reach does not count as tested.
    set_tests_properties(fuzz_${name} PROPERTIES
        LABELS fuzz TIMEOUT 600 ENVIRONMENT LLVM_PROFILE_FILE=/dev/null)
endfunction()

tarsier_add_fuzzer(pnm 5000 fuzz_picture)
tarsier_add_fuzzer(array 10000 fuzz_picture)
tarsier_add_fuzzer(y4m 5000)
tarsier_add_fuzzer(photo 1000)
target_sources(fuzz_photo PRIVATE "${PROJECT_SOURCE_DIR}/platform/camera/ffmpeg/tiff.c")
target_compile_options(fuzz_photo PRIVATE -fsanitize=fuzzer-no-link)
tarsier_add_fuzzer(samples 5000 fuzz_text)
tarsier_add_fuzzer(kernel 5000 fuzz_text)
tarsier_add_fuzzer(request 5000 fuzz_serving)
tarsier_add_fuzzer(lens 2000)
tarsier_add_fuzzer(model 100)
tarsier_add_fuzzer(calls 100)
