# Any 32-bit ARMv7 board. The build turns NEON on for the kernels alone, which run only where the
# processor has it.
set(TARSIER_ARCHITECTURE armhf)
set(TARSIER_CPU_FLAGS "-march=armv7-a+fp")
set(TARSIER_QEMU_CPU cortex-a7)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
