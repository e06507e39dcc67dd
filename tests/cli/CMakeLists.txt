# These suites start the command through a shell, which an emulator would not follow.
if(NOT TARGET tarsier_command OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_library(tarsier_cli_support STATIC support/shell.c)
tarsier_strict(tarsier_cli_support)
target_compile_definitions(tarsier_cli_support PRIVATE
    COMMAND_FOLDER="$<TARGET_FILE_DIR:tarsier_command>")
target_link_libraries(tarsier_cli_support PUBLIC
    tarsier_test_support tarsier_camera_static PkgConfig::JSON_C)
add_dependencies(tarsier_cli_support tarsier_command tarsier_examples)

# Each file is a suite of its own.
file(GLOB suites CONFIGURE_DEPENDS *.c)
foreach(suite ${suites})
    get_filename_component(name ${suite} NAME_WE)
    tarsier_add_suite(cli_${name} ${suite})
    target_link_libraries(test_cli_${name} PRIVATE tarsier_cli_support)
    set_tests_properties(cli_${name} PROPERTIES LABELS cli)
endforeach()
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
    target_compile_definitions(test_cli_mishaps PRIVATE SANITIZED)
endif()
target_compile_definitions(test_cli_blobs PRIVATE BUILT_WITH_OPENCL=$<TARGET_EXISTS:tarsier_opencl>)
