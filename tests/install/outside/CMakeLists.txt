# A user's project. It takes Tarsier from the repository FETCH_FROM, or else as an installed package,
# and the targets are the same either way.
cmake_minimum_required(VERSION 3.16)
project(outside C)

if(FETCH_FROM)
    include(FetchContent)
    FetchContent_Declare(tarsier GIT_REPOSITORY "${FETCH_FROM}" GIT_TAG main)
    FetchContent_MakeAvailable(tarsier)
elseif(CORE_ONLY)
    find_package(tarsier REQUIRED)
else()
    find_package(tarsier REQUIRED COMPONENTS io camera)
endif()

foreach(sort "" _static)
    add_executable(square${sort} square.c)
    target_link_libraries(square${sort} PRIVATE tarsier::tarsier${sort})
    if(NOT CORE_ONLY)
        add_executable(snapshot${sort} snapshot.c)
        target_link_libraries(snapshot${sort} PRIVATE tarsier::tarsier_camera${sort})
    endif()
endforeach()
