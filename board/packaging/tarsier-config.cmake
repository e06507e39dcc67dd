# find_package(tarsier [COMPONENTS io camera]) gives tarsier::tarsier, tarsier::tarsier_io and
# tarsier::tarsier_camera, and each again with _static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/tarsier-targets.cmake")

foreach(tarsier_part IN LISTS tarsier_FIND_COMPONENTS)
    if(TARGET tarsier::tarsier_${tarsier_part})
        set(tarsier_${tarsier_part}_FOUND TRUE)
    elseif(tarsier_FIND_REQUIRED_${tarsier_part})
        set(tarsier_FOUND FALSE)
        string(CONCAT tarsier_NOT_FOUND_MESSAGE "This Tarsier has no component '${tarsier_part}'. "
            "A build has io and camera if it found libpng, libjpeg, libexif and libyaml.")
    endif()
endforeach()
