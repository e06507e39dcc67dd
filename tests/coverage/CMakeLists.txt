# Counts the lines of the libraries that the suites run; tests/coverage/check reads the counts.
option(TARSIER_COVERAGE "Count executed lines (needs clang)" OFF)
if(NOT TARSIER_COVERAGE)
    return()
endif()

set(counting "-fprofile-instr-generate=${PROJECT_BINARY_DIR}/profiles/%m.profraw")
foreach(target objects neon neon_v3 opencl io_objects camera_objects ffmpeg python)
    if(TARGET tarsier_${target})
        target_compile_options(tarsier_${target} PRIVATE ${counting} -fcoverage-mapping
            "-fprofile-list=${CMAKE_CURRENT_SOURCE_DIR}/not-counted.txt")
    endif()
endforeach()
foreach(library tarsier tarsier_static)
    target_link_options(${library} PUBLIC $<BUILD_INTERFACE:${counting}>)
endforeach()
if(TARGET tarsier_ffmpeg)
    target_link_options(tarsier_ffmpeg PRIVATE ${counting})
endif()
