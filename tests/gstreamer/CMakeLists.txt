if(NOT TARGET gsttarsier OR NOT TARGET tarsier_cli_support)
    return()
endif()
pkg_check_modules(GST_CHECK REQUIRED IMPORTED_TARGET gstreamer-check-1.0)

add_library(tarsier_gstreamer_support STATIC support/clips.c support/messages.c support/rig.c)
tarsier_strict(tarsier_gstreamer_support)
target_compile_definitions(tarsier_gstreamer_support PRIVATE
    PLUGIN_PATH="$<TARGET_FILE:gsttarsier>")
target_link_libraries(tarsier_gstreamer_support PUBLIC
    tarsier_cli_support PkgConfig::TARSIER_GST PkgConfig::GST_CHECK)
add_dependencies(tarsier_gstreamer_support gsttarsier)

function(tarsier_add_gstreamer_suite name)
    tarsier_add_suite(gstreamer_${name} ${name}.c)
    target_link_libraries(test_gstreamer_${name} PRIVATE tarsier_gstreamer_support)
    set_tests_properties(gstreamer_${name} PROPERTIES LABELS gstreamer
        ENVIRONMENT G_SLICE=always-malloc)
endfunction()

tarsier_add_gstreamer_suite(results)
tarsier_add_gstreamer_suite(changes)
tarsier_add_gstreamer_suite(mistakes)

# gst-launch cannot load a plugin that was built with a sanitizer.
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
    tarsier_add_gstreamer_suite(launch)
    add_test(NAME gstreamer_manual
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/manual" "${PROJECT_BINARY_DIR}")
    set(plugins GST_PLUGIN_PATH=${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gstreamer-1.0
        GST_REGISTRY=${CMAKE_CURRENT_BINARY_DIR}/registry.bin)
    set_tests_properties(gstreamer_launch gstreamer_manual PROPERTIES LABELS gstreamer
        TIMEOUT 600 ENVIRONMENT "${plugins}")
endif()
