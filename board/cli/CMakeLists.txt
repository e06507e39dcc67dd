find_package(PkgConfig)
pkg_check_modules(JSON_C IMPORTED_TARGET GLOBAL json-c)
if(NOT JSON_C_FOUND)
    message(STATUS "Tarsier: leaving out the command, which needs libjson-c-dev")
    return()
endif()

# Tarsier's own libraries are linked in, so that the command is one file to copy to a board.
file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
tarsier_list_files(commands FOR_EACH_COMMAND ${commands})
add_executable(tarsier_command ${sources})
tarsier_strict(tarsier_command)
set_target_properties(tarsier_command PROPERTIES OUTPUT_NAME tarsier)
target_link_libraries(tarsier_command PRIVATE
    tarsier_common tarsier_catalog tarsier_camera_static PkgConfig::JSON_C m)
include(serve/serve.cmake)
install(TARGETS tarsier_command COMPONENT command)
install(FILES ../packaging/tarsier.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT command)
