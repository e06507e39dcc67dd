# Adds the live page to the command. libmicrohttpd is loaded only for --serve, so that a board can do
# without it and no other run waits for its TLS library. Its header is the same on every processor.
option(TARSIER_PAGE "Build the live page, if libmicrohttpd's header is found" ON)
find_file(TARSIER_MICROHTTPD_HEADER microhttpd.h CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT TARSIER_PAGE OR NOT TARSIER_MICROHTTPD_HEADER)
    if(TARSIER_PAGE)
        message(STATUS "Tarsier: leaving out the live page, which needs libmicrohttpd-dev")
    endif()
    target_sources(tarsier_command PRIVATE serve/absent.c)
    return()
endif()

# A copy, so that a cross build sees none of the host's other headers.
configure_file("${TARSIER_MICROHTTPD_HEADER}" borrowed/microhttpd.h COPYONLY)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS serve/page.html)
file(READ serve/page.html page_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," page_bytes "${page_bytes}")
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/lists/generated/page_html.h" CONTENT
    "/* Made by serve.cmake. */\nstatic const unsigned char page_html[] = {${page_bytes}};\n")

file(GLOB page_sources CONFIGURE_DEPENDS serve/*.c)
list(FILTER page_sources EXCLUDE REGEX "/absent\\.c$")
target_sources(tarsier_command PRIVATE ${page_sources})
set_source_files_properties(serve/server.c serve/microhttpd_loader.c PROPERTIES
    COMPILE_OPTIONS "-isystem;${CMAKE_CURRENT_BINARY_DIR}/borrowed")
target_link_libraries(tarsier_command PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(tarsier_command PROPERTIES HAS_PAGE ON)
