# Any 64-bit Arm board, compiled by clang.
set(TARSIER_ARCHITECTURE arm64)
set(TARSIER_CLANG clang CACHE STRING "The clang that compiles the C")
include("${CMAKE_CURRENT_LIST_DIR}/aarch64.cmake")
