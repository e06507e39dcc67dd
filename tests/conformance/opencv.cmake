# Adds C++ files to a target, with the OpenCV under `prefix`. OpenCV's own CMake package is not
# used, because Debian ships it only with every module and their GUI dependencies.
#
# Reading OpenCV's headers takes far longer than these small files do, so they are compiled and
# linted as one unit. Its name is the one by which clang's analyser knows to look into them.
function(tarsier_add_opencv_sources target prefix)
    file(GLOB core "${prefix}/include/opencv[0-9]/opencv2/core.hpp")
    if(NOT core)
        message(FATAL_ERROR "There are no OpenCV headers under ${prefix}/include")
    endif()
    list(GET core -1 core)
    get_filename_component(headers "${core}/../.." ABSOLUTE)
    target_include_directories(${target} SYSTEM PRIVATE "${headers}")

    # OpenCV 5 renamed features2d and calib3d, and split geometry from imgproc.
    foreach(module core imgproc features2d features geometry calib3d calib video objdetect aruco)
        file(GLOB library "${prefix}/lib*/libopencv_${module}.so"
            "${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}/libopencv_${module}.so")
        target_link_libraries(${target} PRIVATE ${library})
    endforeach()
    # In a cross build it lies outside the sysroot, with all that it depends on.
    if(CMAKE_CROSSCOMPILING)
        foreach(folder lib lib/blas lib/lapack ../lib)
            string(REPLACE lib "lib/${CMAKE_LIBRARY_ARCHITECTURE}" folder ${folder})
            target_link_options(${target} PRIVATE LINKER:--disable-new-dtags
                "LINKER:-rpath,${prefix}/${folder}" "LINKER:-rpath-link,${prefix}/${folder}")
        endforeach()
    endif()
    # An OpenCV from conda needs the newer C++ runtime that lies beside it.
    if(EXISTS "${prefix}/lib/libstdc++.so.6")
        target_link_libraries(${target} PRIVATE "${prefix}/lib/libstdc++.so.6")
    endif()

    list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)\n")
    string(JOIN "" includes ${ARGN})
    set(unit "${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource.cpp")
    file(GENERATE OUTPUT "${unit}" CONTENT "${includes}")
    target_sources(${target} PRIVATE "${unit}")
    set_source_files_properties("${unit}" PROPERTIES COMPILE_OPTIONS -O1)
    set_target_properties(${target} PROPERTIES CXX_STANDARD 17)
endfunction()
