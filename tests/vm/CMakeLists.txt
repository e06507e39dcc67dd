# The suites of the virtual board. They unplug devices and change users, so ctest never runs them:
# tests/vm/run builds them and boots the board.
if(NOT TARGET tarsier_command)
    return()
endif()

# The camera library once more, counting the lines that run, for tests/coverage/check.
file(GLOB camera_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/platform/camera/*.c)
add_library(vm_camera STATIC EXCLUDE_FROM_ALL ${camera_sources})
tarsier_strict(vm_camera)
target_compile_definitions(vm_camera PRIVATE
    $<TARGET_PROPERTY:tarsier_camera_objects,COMPILE_DEFINITIONS>)
target_include_directories(vm_camera PUBLIC ${PROJECT_SOURCE_DIR}/platform/camera/include)
target_compile_options(vm_camera PRIVATE -O1 --coverage -fprofile-update=atomic)
target_link_options(vm_camera INTERFACE --coverage)
target_link_libraries(vm_camera PUBLIC tarsier_io_static PkgConfig::TARSIER_CODECS Threads::Threads ${CMAKE_DL_LIBS})

add_library(vm_support STATIC EXCLUDE_FROM_ALL
    support/board.c support/pictures.c support/usb_camera.c support/usb_link.c)
tarsier_strict(vm_support)
target_link_libraries(vm_support PUBLIC
    tarsier_test_support vm_camera PkgConfig::TARSIER_CODECS)

# All that gets installed is built too, since the board runs an installed copy.
add_custom_target(vm_programs)
add_dependencies(vm_programs tarsier_command tarsier_examples tarsier_camera tarsier_io tarsier)

# The example as a user's program, which finds the libcamera module from the shared library.
add_executable(vm_shared_example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/board/examples/camera_corners.c)
target_link_libraries(vm_shared_example PRIVATE tarsier_camera)
add_dependencies(vm_programs vm_shared_example)

foreach(name vivid virtual webcam settings built_in command)
    add_executable(vm_${name} EXCLUDE_FROM_ALL ${name}.c)
    tarsier_strict(vm_${name})
    tarsier_count_heap_calls(vm_${name})
    target_link_libraries(vm_${name} PRIVATE vm_support)
    add_dependencies(vm_programs vm_${name})
endforeach()
tarsier_watch_threads(vm_vivid)
target_link_options(vm_built_in PRIVATE LINKER:--wrap=ioctl)
