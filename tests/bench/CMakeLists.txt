if(NOT TARGET tarsier_camera)
    return()
endif()

set(TARSIER_BENCH_OPENCV "" CACHE PATH "The prefix of the OpenCV to time beside, such as /usr")
set(TARSIER_BENCH_ACL "" CACHE PATH "The prefix of an Arm Compute Library to count beside OpenCV")

add_library(test_picture STATIC picture.c)
target_link_libraries(test_picture PUBLIC tarsier_camera_static tarsier_test_support)
tarsier_strict(test_picture)

add_executable(tarsier-bench main.c bench.c jobs.c save.c sides.c
    measure_cpu.c measure_cliffs.c measure_gpu.c)
target_link_libraries(tarsier-bench PRIVATE test_picture)
tarsier_strict(tarsier-bench)

if(TARSIER_BENCH_OPENCV)
    enable_language(CXX)
    include(../conformance/opencv.cmake)
    file(GLOB peers CONFIGURE_DEPENDS opencv/*.cpp)
    # Its results are compared with OpenCV's help, so it joins the same unit.
    if(TARSIER_BENCH_ACL)
        file(GLOB acl_peers CONFIGURE_DEPENDS acl/*.cpp)
        list(APPEND peers ${acl_peers})
        file(GLOB headers "${TARSIER_BENCH_ACL}/include/*/arm_compute")
        file(GLOB libraries "${TARSIER_BENCH_ACL}/lib/*/libarm_compute.so"
            "${TARSIER_BENCH_ACL}/lib/*/libarm_compute_core.so")
        target_compile_options(tarsier-bench PRIVATE
            "$<$<COMPILE_LANGUAGE:CXX>:-idirafter${headers}/..>")
        target_link_libraries(tarsier-bench PRIVATE ${libraries})
        target_link_options(tarsier-bench PRIVATE
            "LINKER:-rpath,${TARSIER_BENCH_ACL}/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
    endif()
    list(APPEND peers "${CMAKE_CURRENT_SOURCE_DIR}/apriltag/tags.cpp")
    target_link_libraries(tarsier-bench PRIVATE apriltag)
    if(CMAKE_CROSSCOMPILING) # it lies beside OpenCV
        target_compile_options(tarsier-bench PRIVATE
            "$<$<COMPILE_LANGUAGE:CXX>:-idirafter${TARSIER_BENCH_OPENCV}/include>")
        target_link_directories(tarsier-bench PRIVATE
            "${TARSIER_BENCH_OPENCV}/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
    endif()
    target_sources(tarsier-bench PRIVATE plain_classifier.c)
    tarsier_add_opencv_sources(tarsier-bench "${TARSIER_BENCH_OPENCV}" ${peers}
        "${CMAKE_CURRENT_SOURCE_DIR}/peer.cpp")
endif()

# Every case runs, and agrees with its peer if there is one. No time is judged.
if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME bench COMMAND tarsier-bench time --size 320x240 --rounds 1)
    add_test(NAME bench_cliffs COMMAND tarsier-bench cliffs --size 64x48 --rounds 1)
    tarsier_add_suite(cache_model qemu/cache_test.c qemu/cache.c)
endif()
