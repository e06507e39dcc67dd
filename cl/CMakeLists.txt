# The headers are the same for every processor, so a cross build may take this machine's.
find_path(TARSIER_OPENCL_DIR CL/cl.h PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT TARSIER_OPENCL_DIR)
    message(STATUS "Tarsier: leaving out the OpenCL back end, which needs opencl-c-headers")
    return()
endif()
# Through a link, so that no other header of that folder comes into view.
set(headers "${CMAKE_CURRENT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${headers}")
file(CREATE_LINK "${TARSIER_OPENCL_DIR}/CL" "${headers}/CL" SYMBOLIC)
add_library(tarsier_opencl_headers INTERFACE)
target_include_directories(tarsier_opencl_headers SYSTEM INTERFACE "${headers}")

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *.cl)
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/sources.c")
add_custom_command(OUTPUT "${embedded}" DEPENDS embed.cmake ${kernel_sources} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DOUTPUT=${embedded}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")
set_source_files_properties("${embedded}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

add_library(tarsier_opencl OBJECT ${host_sources} "${embedded}")
tarsier_strict(tarsier_opencl)
# The device does the work, so -O3 would only make this larger.
target_compile_options(tarsier_opencl PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(tarsier_opencl PRIVATE tarsier_opencl_headers)

target_compile_definitions(tarsier_objects PRIVATE TSR_WITH_OPENCL)
set(tarsier_objects ${tarsier_objects} $<TARGET_OBJECTS:tarsier_opencl> PARENT_SCOPE)
