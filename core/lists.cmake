# Lists that the build makes from the files that are there, so that nobody keeps them.

# Writes <generated/NAME.h>, which includes those of the files that are headers, and defines
# MACRO(DO) as DO(stem) for each file, in the order of their names.
function(tarsier_list_files name macro)
    set(includes "")
    set(stems "")
    foreach(path ${ARGN})
        file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${path}")
        get_filename_component(stem "${path}" NAME_WE)
        if(path MATCHES "\\.h$")
            string(APPEND includes "#include \"${path}\"\n")
        endif()
        string(APPEND stems " \\\n    DO(${stem})")
    endforeach()
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/lists/generated/${name}.h"
        CONTENT "/* Made by core/lists.cmake. */\n${includes}#define ${macro}(DO)${stems}\n")
endfunction()

file(GLOB tarsier_kernel_headers CONFIGURE_DEPENDS core/backend/kernels/*.h)
tarsier_list_files(kernel_groups TSR_FOR_EACH_KERNEL_GROUP ${tarsier_kernel_headers})
file(GLOB tarsier_job_headers CONFIGURE_DEPENDS core/backend/jobs/*.h)
tarsier_list_files(jobs TSR_FOR_EACH_JOB_HEADER ${tarsier_job_headers})
