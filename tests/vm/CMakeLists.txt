# The suites of the virtual board. They unplug devices and change users, so ctest never runs them:
# tests/vm/run builds them and boots the board.
if(NOT TARGET tarsier_command)
    return()
endif()

add_library(vm_support STATIC EXCLUDE_FROM_ALL
    support/board.c support/pictures.c support/usb_camera.c support/usb_link.c)
tarsier_strict(vm_support)
target_link_libraries(vm_support PUBLIC
    tarsier_test_support tarsier_camera_static PkgConfig::TARSIER_CODECS)

# All that gets installed is built too, since the board runs an installed copy.
add_custom_target(vm_programs)
add_dependencies(vm_programs tarsier_command tarsier_examples tarsier_camera tarsier_io tarsier)

# The example as a user's program, which finds the libcamera module from the shared library.
add_executable(vm_shared_example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/board/examples/camera_corners.c)
target_link_libraries(vm_shared_example PRIVATE tarsier_camera)
add_dependencies(vm_programs vm_shared_example)

foreach(name vivid virtual webcam command)
    add_executable(vm_${name} EXCLUDE_FROM_ALL ${name}.c)
    tarsier_strict(vm_${name})
    tarsier_count_heap_calls(vm_${name})
    target_link_libraries(vm_${name} PRIVATE vm_support)
    add_dependencies(vm_programs vm_${name})
endforeach()
