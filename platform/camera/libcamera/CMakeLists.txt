# lib/tarsier holds a module for each libcamera version that one was compiled for, and the means to
# compile another on a board whose libcamera is not the one that this build saw.
option(TARSIER_LIBCAMERA "Build the libcamera module, if libcamera and a C++ compiler are found" ON)

set(folder "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tarsier")
set(destination "${CMAKE_INSTALL_LIBDIR}/tarsier")
configure_file(build-libcamera-module "${folder}/build-libcamera-module" COPYONLY)
install(PROGRAMS build-libcamera-module DESTINATION "${destination}" COMPONENT runtime)
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.h *.hpp *.cpp)
foreach(file ../capture.h ${files})
    configure_file(${file} "${folder}/source/platform/camera/libcamera/${file}" COPYONLY)
endforeach()
install(DIRECTORY "${folder}/source" DESTINATION "${destination}" COMPONENT runtime)

if(NOT TARSIER_LIBCAMERA)
    return()
endif()
find_package(PkgConfig)
# Asked afresh each time, since an upgrade of libcamera changes the module's name.
set(TARSIER_LIBCAMERA_FOUND "" CACHE INTERNAL "")
pkg_check_modules(TARSIER_LIBCAMERA QUIET IMPORTED_TARGET GLOBAL libcamera>=0.0.3)
if(TARSIER_LIBCAMERA_FOUND AND CMAKE_CXX_COMPILER)
    find_program(TARSIER_CXX_PROGRAM "${CMAKE_CXX_COMPILER}")
elseif(TARSIER_LIBCAMERA_FOUND)
    find_program(TARSIER_CXX_PROGRAM NAMES c++ g++ clang++)
endif()
if(NOT TARSIER_LIBCAMERA_FOUND OR NOT TARSIER_CXX_PROGRAM)
    message(STATUS "Tarsier: leaving out the libcamera module, which needs libcamera-dev and g++")
    return()
endif()

enable_language(CXX)
add_library(tarsier_libcamera MODULE module.cpp)
tarsier_strict(tarsier_libcamera)
# libcamera 0.8 needs C++20, though pkg-config does not say so.
set_target_properties(tarsier_libcamera PROPERTIES
    CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    PREFIX "" OUTPUT_NAME libcamera-${TARSIER_LIBCAMERA_VERSION}
    LIBRARY_OUTPUT_DIRECTORY "${folder}")
target_link_libraries(tarsier_libcamera PRIVATE PkgConfig::TARSIER_LIBCAMERA Threads::Threads)
add_dependencies(tarsier_camera tarsier_libcamera)
add_dependencies(tarsier_camera_static tarsier_libcamera)
install(TARGETS tarsier_libcamera DESTINATION "${destination}" COMPONENT runtime)
