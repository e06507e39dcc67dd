cmake_minimum_required(VERSION 3.16)
project(tarsier VERSION 1.0.0 LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" tarsier_is_top_level)
option(TARSIER_NEON "Build the NEON kernels (through SIMDe on x86-64)" ON)
option(TARSIER_OPENCL "Build the OpenCL back end" ON)
option(TARSIER_BUILD_TESTS "Build the tests and benchmarks" ${tarsier_is_top_level})
option(TARSIER_WERROR "Treat warnings as errors" OFF)

if(tarsier_is_top_level AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

include(GNUInstallDirs)
set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

# The language, warnings and float rules of every target in the project.
function(tarsier_strict target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE
        "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/core/include")
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
    # A multiply and add that are fused on one processor and not on another give different bits.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wundef -Wvla
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${TARSIER_WERROR}>:-Werror>)
endfunction()

# An operation is added by adding its files, so whole folders are compiled.
file(GLOB tarsier_sources CONFIGURE_DEPENDS
    core/base/*.c core/ops/*.c core/scalar/*.c platform/*.c)
add_library(tarsier_objects OBJECT ${tarsier_sources})
tarsier_strict(tarsier_objects)
target_compile_definitions(tarsier_objects PRIVATE TSR_VERSION_TEXT="${PROJECT_VERSION}")

# Back ends append their object libraries.
set(tarsier_objects $<TARGET_OBJECTS:tarsier_objects>)
if(TARSIER_NEON)
    add_subdirectory(neon)
endif()
if(TARSIER_OPENCL)
    add_subdirectory(cl)
endif()

add_library(tarsier SHARED ${tarsier_objects})
add_library(tarsier_static STATIC ${tarsier_objects})
foreach(library tarsier tarsier_static)
    add_library(tarsier::${library} ALIAS ${library})
    set_target_properties(${library} PROPERTIES
        OUTPUT_NAME tarsier VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    target_include_directories(${library} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${library} PRIVATE Threads::Threads m ${CMAKE_DL_LIBS})
endforeach()
install(TARGETS tarsier tarsier_static)
install(DIRECTORY core/include/tarsier TYPE INCLUDE)

foreach(part platform/io platform/camera board)
    if(EXISTS "${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt")
        add_subdirectory(${part})
    endif()
endforeach()

if(TARSIER_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
