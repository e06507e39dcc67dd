# Jetson Orin with JetPack 5 (glibc 2.31) or later. QEMU has no Cortex-A78; the A76 has the same
# instructions.
set(TARSIER_ARCHITECTURE arm64)
set(TARSIER_CPU_FLAGS "-mcpu=cortex-a78ae")
set(TARSIER_QEMU_CPU cortex-a76)
set(TARSIER_SUITE bullseye)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
