# These suites start the command through a shell, which an emulator would not follow.
if(NOT TARGET tarsier_command OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_library(tarsier_cli_support STATIC support/shell.c)
tarsier_strict(tarsier_cli_support)
target_compile_definitions(tarsier_cli_support PRIVATE
    COMMAND_FOLDER="$<TARGET_FILE_DIR:tarsier_command>")
target_link_libraries(tarsier_cli_support PUBLIC
    tarsier_file_makers tarsier_camera_static PkgConfig::JSON_C)
add_dependencies(tarsier_cli_support tarsier_command tarsier_examples)

# Each file is a suite of its own.
file(GLOB suites CONFIGURE_DEPENDS *.c)
if(NOT TARGET opencl_shim)
    list(FILTER suites EXCLUDE REGEX "/imports\\.c$")
endif()
foreach(suite ${suites})
    get_filename_component(name ${suite} NAME_WE)
    tarsier_add_suite(cli_${name} ${suite})
    target_link_libraries(test_cli_${name} PRIVATE tarsier_cli_support)
    set_tests_properties(cli_${name} PROPERTIES LABELS cli)
endforeach()
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
    target_compile_definitions(test_cli_mishaps PRIVATE SANITIZED)
endif()

if(TARGET opencl_shim)
    add_executable(tarsier_with_dma_frames support/dma_frames.c $<TARGET_OBJECTS:tarsier_command>)
    tarsier_strict(tarsier_with_dma_frames)
    get_target_property(libraries tarsier_command LINK_LIBRARIES)
    target_link_libraries(tarsier_with_dma_frames PRIVATE ${libraries} tarsier_opencl_headers)
    target_link_options(tarsier_with_dma_frames PRIVATE LINKER:--wrap=tsr_camera_acquire)
    target_compile_definitions(tarsier_with_dma_frames PRIVATE
        SHIM_PATH="$<TARGET_FILE:opencl_shim>")
    add_dependencies(tarsier_with_dma_frames tarsier_command opencl_shim)
    add_dependencies(test_cli_imports tarsier_with_dma_frames)
    # Drivers never free all of their memory.
    set_tests_properties(cli_imports PROPERTIES LABELS "cli;opencl-runtime"
        ENVIRONMENT "POCL_WORK_GROUP_SPECIALIZATION=0;ASAN_OPTIONS=detect_leaks=0;TARSIER_CACHE_DIR=")
endif()
