# Raspberry Pi 5, 500 and Compute Module 5, with the 64-bit OS.
set(TARSIER_ARCHITECTURE arm64)
set(TARSIER_CPU_FLAGS "-mcpu=cortex-a76")
set(TARSIER_QEMU_CPU cortex-a76)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
