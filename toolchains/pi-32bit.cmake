# Raspberry Pi 2 and later, with the 32-bit OS. Debian's cross runtime is ARMv7, so a Pi 1 or the
# first Zero must build for itself.
set(TARSIER_ARCHITECTURE armhf)
set(TARSIER_CPU_FLAGS "-march=armv7-a+neon-vfpv4 -mtune=cortex-a53")
set(TARSIER_QEMU_CPU cortex-a7)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
