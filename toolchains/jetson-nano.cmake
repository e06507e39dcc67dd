# Jetson Nano and TX1 with JetPack 4, whose glibc is 2.27.
set(TARSIER_ARCHITECTURE arm64)
set(TARSIER_CPU_FLAGS "-mcpu=cortex-a57 -include \"${CMAKE_CURRENT_LIST_DIR}/glibc-2.27.h\"")
set(TARSIER_QEMU_CPU cortex-a57)
set(TARSIER_SUITE bullseye)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
