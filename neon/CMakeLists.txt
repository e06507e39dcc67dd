include(CheckSymbolExists)
file(GLOB_RECURSE neon_sources CONFIGURE_DEPENDS *.c)

set(vector_groups "")
foreach(header ${tarsier_kernel_headers})
    get_filename_component(group "${header}" NAME_WE)
    if(neon_sources MATCHES "/${group}\\.c(;|$)")
        list(APPEND vector_groups "${header}")
    endif()
endforeach()
tarsier_list_files(neon_groups NEON_FOR_EACH_GROUP ${vector_groups})

# Compiles every kernel once more, with the given flags, into the table <path>_table.
macro(tarsier_add_neon_path path)
    add_library(tarsier_${path} OBJECT ${neon_sources})
    tarsier_strict(tarsier_${path})
    target_compile_definitions(tarsier_${path} PRIVATE TSR_NEON_PREFIX=tsr_${path}_)
    target_compile_options(tarsier_${path} PRIVATE ${ARGN})
    list(APPEND tarsier_objects $<TARGET_OBJECTS:tarsier_${path}>)
endmacro()

# The compiler knows the target better than CMAKE_SYSTEM_PROCESSOR does: a 32-bit Pi OS runs on a
# 64-bit kernel.
check_symbol_exists(__aarch64__ stddef.h TARSIER_TARGET_AARCH64)
check_symbol_exists(__arm__ stddef.h TARSIER_TARGET_ARM)
check_symbol_exists(__x86_64__ stddef.h TARSIER_TARGET_X86_64)

if(TARSIER_TARGET_AARCH64)
    tarsier_add_neon_path(neon)
elseif(TARSIER_TARGET_ARM)
    # Only these files get the flags, so the library still starts on a processor without NEON.
    check_symbol_exists(__ARM_NEON stddef.h TARSIER_TARGET_HAS_NEON)
    if(TARSIER_TARGET_HAS_NEON)
        tarsier_add_neon_path(neon)
    else()
        tarsier_add_neon_path(neon -march=armv7-a -mfpu=neon)
    endif()
elseif(TARSIER_TARGET_X86_64)
    find_path(TARSIER_SIMDE_DIR simde/arm/neon.h)
    if(NOT TARSIER_SIMDE_DIR)
        message(FATAL_ERROR "SIMDe was not found. Install libsimde-dev, name its folder in "
            "TARSIER_SIMDE_DIR, or build without vector kernels with -DTARSIER_NEON=OFF.")
    endif()
    include_directories(SYSTEM "${TARSIER_SIMDE_DIR}")
    add_compile_options(-flax-vector-conversions) # for SIMDe 0.7.2; see simd/simde.h
    tarsier_add_neon_path(neon)
    tarsier_add_neon_path(neon_v3 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
    # Parsing SIMDe takes longer than compiling most kernels.
    target_precompile_headers(tarsier_neon PRIVATE simd/simde.h)
    target_precompile_headers(tarsier_neon_v3 PRIVATE simd/simde.h)
else()
    message(STATUS "Tarsier: no NEON on this processor; building the scalar kernels only")
    return()
endif()

target_compile_definitions(tarsier_objects PRIVATE TSR_WITH_NEON)
set(tarsier_objects ${tarsier_objects} PARENT_SCOPE)
