# Raspberry Pi 4, 400 and Compute Module 4, with the 64-bit OS.
set(TARSIER_ARCHITECTURE arm64)
set(TARSIER_CPU_FLAGS "-mcpu=cortex-a72")
set(TARSIER_QEMU_CPU cortex-a72)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
