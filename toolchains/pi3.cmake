# Raspberry Pi 3 and Zero 2, with the 64-bit OS.
set(TARSIER_ARCHITECTURE arm64)
set(TARSIER_CPU_FLAGS "-mcpu=cortex-a53")
set(TARSIER_QEMU_CPU cortex-a53)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
