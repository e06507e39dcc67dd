# Any 64-bit Arm board.
set(TARSIER_ARCHITECTURE arm64)
set(TARSIER_CPU_FLAGS "-march=armv8-a")
set(TARSIER_QEMU_CPU cortex-a53)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
