# tests/install/run builds these from outside. This target only gives clang-tidy their flags.
if(TARGET tarsier_camera)
    add_library(outside_programs OBJECT EXCLUDE_FROM_ALL outside/snapshot.c outside/square.c)
    tarsier_strict(outside_programs)
    target_link_libraries(outside_programs PRIVATE tarsier_camera)
endif()
