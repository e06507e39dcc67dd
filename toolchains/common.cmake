# What all toolchain files share. Each of them sets, before it includes this:
#   TARSIER_ARCHITECTURE  Debian's name for it: arm64 or armhf
#   TARSIER_CPU_FLAGS     what the compiler is told of the processor
#   TARSIER_QEMU_CPU      the model that QEMU runs the programs on
#   TARSIER_SUITE         the Debian release of the generated sysroot, if not bookworm
# With -DTARSIER_SYSROOT=DIR, a copy of a board's files takes the place of the generated sysroot.
# With -DTARSIER_CLANG=PROGRAM, that clang compiles the C in place of Debian's cross gcc.

set(CMAKE_SYSTEM_NAME Linux)
if(TARSIER_ARCHITECTURE STREQUAL "arm64")
    set(CMAKE_SYSTEM_PROCESSOR aarch64)
    set(tarsier_triplet aarch64-linux-gnu)
    set(tarsier_qemu qemu-aarch64)
else()
    set(CMAKE_SYSTEM_PROCESSOR armv7l)
    set(tarsier_triplet arm-linux-gnueabihf)
    set(tarsier_qemu qemu-arm)
endif()
if(NOT TARSIER_SUITE)
    set(TARSIER_SUITE bookworm)
endif()

if(TARSIER_SYSROOT)
    get_filename_component(CMAKE_SYSROOT "${TARSIER_SYSROOT}" ABSOLUTE)
    if(NOT EXISTS "${CMAKE_SYSROOT}/usr/include/stdio.h")
        message(FATAL_ERROR "TARSIER_SYSROOT (${CMAKE_SYSROOT}) has no usr/include/stdio.h")
    endif()
elseif(tarsier_sysroot)
    set(CMAKE_SYSROOT "${tarsier_sysroot}")
else()
    execute_process(
        COMMAND "${CMAKE_CURRENT_LIST_DIR}/make-sysroot" ${TARSIER_SUITE} ${TARSIER_ARCHITECTURE}
        OUTPUT_VARIABLE CMAKE_SYSROOT OUTPUT_STRIP_TRAILING_WHITESPACE
        RESULT_VARIABLE tarsier_failed)
    if(tarsier_failed)
        message(FATAL_ERROR "Could not make a sysroot; -DTARSIER_SYSROOT=DIR takes one of your own")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
        "${CMAKE_CURRENT_LIST_DIR}/sysroot-packages.txt")
endif()
# CMake reads this file again for each of its trial builds.
set(tarsier_sysroot "${CMAKE_SYSROOT}")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES tarsier_sysroot TARSIER_CLANG)

# Debian's cross compilers prefer their own glibc to the sysroot's, and a program built so fails on
# a board with an older one. So keep only the compiler's own headers and those of the C++ library.
function(tarsier_use_compiler language driver source_type)
    execute_process(COMMAND ${tarsier_triplet}-${driver} -x ${source_type} -E -v /dev/null
        OUTPUT_QUIET ERROR_VARIABLE report)
    string(REGEX MATCHALL "\n /[^ \n]*(/c\\+\\+/[^ \n]*|/[0-9.]+/include)" folders "${report}")
    list(TRANSFORM folders STRIP)
    list(APPEND folders
        "${CMAKE_SYSROOT}/usr/include/${tarsier_triplet}" "${CMAKE_SYSROOT}/usr/include")
    set(flags "${TARSIER_CPU_FLAGS} -nostdinc")
    foreach(folder IN LISTS folders)
        string(APPEND flags " -isystem \"${folder}\"")
    endforeach()
    set(CMAKE_${language}_COMPILER ${tarsier_triplet}-${driver} PARENT_SCOPE)
    set(CMAKE_${language}_FLAGS_INIT "${flags}" PARENT_SCOPE)
endfunction()
if(TARSIER_CLANG)
    set(CMAKE_C_COMPILER ${TARSIER_CLANG})
    set(CMAKE_C_COMPILER_TARGET ${tarsier_triplet})
    # It takes the linker and the start-up code from the cross gcc, but not that one's glibc.
    set(CMAKE_C_FLAGS_INIT "${TARSIER_CPU_FLAGS}")
else()
    tarsier_use_compiler(C gcc c)
endif()
tarsier_use_compiler(CXX g++ c++)

set(tarsier_link_flags "-B\"${CMAKE_SYSROOT}/usr/lib/${tarsier_triplet}\"")
foreach(tarsier_folder usr/lib lib)
    set(tarsier_folder "\"${CMAKE_SYSROOT}/${tarsier_folder}/${tarsier_triplet}\"")
    string(APPEND tarsier_link_flags " -L${tarsier_folder} -Wl,-rpath-link,${tarsier_folder}")
endforeach()
# Other projects use this file too, and their programs must also load on kernels with large pages.
string(APPEND tarsier_link_flags " -Wl,-z,max-page-size=65536")
foreach(tarsier_kind EXE SHARED MODULE)
    set(CMAKE_${tarsier_kind}_LINKER_FLAGS_INIT "${tarsier_link_flags}")
endforeach()

set(CMAKE_LIBRARY_ARCHITECTURE ${tarsier_triplet})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${CMAKE_SYSROOT}")
set(ENV{PKG_CONFIG_FDO_SYSROOT_RULES} 1) # or pkgconf mangles a path with a space in it
set(ENV{PKG_CONFIG_LIBDIR}
    "${CMAKE_SYSROOT}/usr/lib/${tarsier_triplet}/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig")

# ctest runs programs through this, and the scripts read it from the file, a word a line.
set(CMAKE_CROSSCOMPILING_EMULATOR ${tarsier_qemu} -cpu ${TARSIER_QEMU_CPU} -L "${CMAKE_SYSROOT}")
string(REPLACE ";" "\n" tarsier_words "${CMAKE_CROSSCOMPILING_EMULATOR}")
file(WRITE "${CMAKE_BINARY_DIR}/emulator.txt" "${tarsier_words}\n")
