if(NOT TARGET tarsier_camera)
    return()
endif()

set(TARSIER_BENCH_OPENCV "" CACHE PATH "The prefix of the OpenCV to time beside, such as /usr")

add_library(test_picture STATIC picture.c)
target_link_libraries(test_picture PUBLIC tarsier_camera_static tarsier_test_support)
tarsier_strict(test_picture)

file(GLOB cases CONFIGURE_DEPENDS cases/*.c)
add_executable(tarsier-bench main.c bench.c measure.c measure_gpu.c ${cases})
target_link_libraries(tarsier-bench PRIVATE test_picture)
tarsier_strict(tarsier-bench)

if(TARSIER_BENCH_OPENCV)
    enable_language(CXX)
    include(../conformance/opencv.cmake)
    file(GLOB peers CONFIGURE_DEPENDS opencv/*.cpp)
    tarsier_add_opencv_sources(tarsier-bench "${TARSIER_BENCH_OPENCV}" ${peers})
endif()

# Every case runs, and agrees with its peer if there is one. No time is judged.
if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME bench COMMAND tarsier-bench time --size 320x240 --rounds 1)
endif()
