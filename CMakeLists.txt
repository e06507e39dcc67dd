cmake_minimum_required(VERSION 3.16)
project(tarsier VERSION 1.1.0 LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" tarsier_is_top_level)
option(TARSIER_NEON "Build the NEON kernels (through SIMDe on x86-64)" ON)
option(TARSIER_OPENCL "Build the OpenCL back end" ON)
option(TARSIER_BUILD_PROGRAMS "Build the command and the examples" ${tarsier_is_top_level})
option(TARSIER_BUILD_TESTS "Build the tests and benchmarks" ${tarsier_is_top_level})
option(TARSIER_WERROR "Treat warnings as errors" OFF)

if(tarsier_is_top_level AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

include(GNUInstallDirs)
include(board/packaging/libraries.cmake)
include(core/lists.cmake)
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# The language, warnings and float rules of every target in the project.
function(tarsier_strict target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE
        "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/core/include" "${PROJECT_BINARY_DIR}/lists")
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
    # A multiply and add that are fused on one processor and not on another give different bits.
    # So does a parent project's -ffast-math or -Ofast, which comes earlier on the line.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wundef -Wvla
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${TARSIER_WERROR}>:-Werror>)
endfunction()

# An operation is added by adding its files, so whole folders are compiled.
file(GLOB tarsier_sources CONFIGURE_DEPENDS
    core/base/*.c core/backend/*.c core/backend/*/*.c core/ops/*/*.c core/scalar/*.c
    core/scalar/*/*.c platform/*.c)
add_library(tarsier_objects OBJECT ${tarsier_sources})
tarsier_strict(tarsier_objects)
target_compile_definitions(tarsier_objects PRIVATE TSR_VERSION_TEXT="${PROJECT_VERSION}")

# -O3 unrolls or vectorises every loop, which makes these a third larger for little gain. Beside
# NEON, the scalar kernels serve only the shortest rows and the tests.
file(GLOB compact_sources core/ops/fitting/*.c core/ops/calibration/*.c core/ops/draw/*.c
    core/ops/filter/blur*.c core/backend/hough/*.c core/ops/hough/page.c
    core/ops/tracking/line_counter.c)
list(FILTER compact_sources EXCLUDE REGEX "/(chessboard.*|color_map|blur_(box.*|deep|small))\\.c$")
list(APPEND compact_sources
    core/ops/geometry/resize_mix.c
    core/ops/hough/circles_list.c core/ops/hough/hough_growth.c core/ops/hough/hough_seeds.c
    core/ops/tags/cells.c core/ops/tags/claims.c core/ops/tags/decode.c core/ops/tags/pattern.c
    core/ops/tracking/flow_search.c core/ops/tracking/motion_camera.c
    core/ops/tracking/motion_ghosts.c core/ops/tracking/tracker_top_up.c)
if(TARSIER_NEON)
    file(GLOB scalar_sources core/scalar/*/*.c)
    list(APPEND compact_sources ${scalar_sources})
endif()
set_source_files_properties(${compact_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# These mostly check arguments and plan, and leave the heavy loops to other files.
set_source_files_properties(
    core/backend/device.c core/backend/operations.c core/base/image.c core/base/stripes.c
    core/ops/calibration/calibrate.c core/ops/calibration/calibrate_fit.c
    core/ops/calibration/calibrate_start.c core/ops/color/classify_file.c
    core/ops/color/classify_model.c core/ops/color/convert.c core/ops/color/stretch.c
    core/ops/color/stretch_range.c core/ops/color/threshold.c core/ops/features/corners.c
    core/ops/filter/blur.c core/ops/filter/blur_weights.c core/ops/filter/sobel.c
    core/ops/fitting/fit.c core/ops/geometry/remap.c core/ops/hough/circles.c core/ops/hough/hough.c
    core/ops/statistics/minmax.c core/ops/tags/tag_pose.c core/ops/tags/tags.c
    core/ops/tracking/flow.c core/ops/tracking/tracker.c platform/context.c platform/cores.c
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

# Back ends append their object libraries.
set(tarsier_objects $<TARGET_OBJECTS:tarsier_objects>)
if(TARSIER_NEON)
    add_subdirectory(neon)
endif()
if(TARSIER_OPENCL)
    add_subdirectory(cl)
endif()

tarsier_add_library(tarsier HEADERS core/include OBJECTS ${tarsier_objects})
foreach(target tarsier tarsier_static)
    target_link_libraries(${target} PRIVATE Threads::Threads m ${CMAKE_DL_LIBS})
endforeach()
tarsier_install_pkg_config(tarsier DESCRIPTION "A small vision library for Arm boards"
    STATIC_FLAGS -pthread -lm -ldl)

add_subdirectory(platform/io)
add_subdirectory(platform/camera)
tarsier_install_cmake_package()

if(TARSIER_BUILD_PROGRAMS)
    add_subdirectory(board)
endif()

if(TARSIER_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
