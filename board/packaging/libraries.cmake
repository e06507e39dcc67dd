# How the libraries are made and installed. Files fall into the components runtime, development,
# command and video, each of which make-deb turns into a package.

include(CMakePackageConfigHelpers)
set(tarsier_packaging "${CMAKE_CURRENT_LIST_DIR}")

# The linker for 32-bit Arm aligns to 4 KB, but a Pi 5's kernel has pages of 16 KB, and others of 64.
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    add_link_options(LINKER:-z,max-page-size=65536)
endif()

# tarsier_add_library(NAME HEADERS DIR OBJECTS OBJECT... [BASE LIBRARY])
#
# Makes and installs NAME and NAME_static. Each builds on the BASE of its own sort.
function(tarsier_add_library name)
    cmake_parse_arguments(arg "" "HEADERS;BASE" OBJECTS ${ARGN})
    add_library(${name} SHARED ${arg_OBJECTS})
    add_library(${name}_static STATIC ${arg_OBJECTS})
    foreach(suffix "" _static)
        add_library(tarsier::${name}${suffix} ALIAS ${name}${suffix})
        set_target_properties(${name}${suffix} PROPERTIES
            OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
        target_include_directories(${name}${suffix} PUBLIC
            $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${arg_HEADERS}>
            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
        if(arg_BASE)
            target_link_libraries(${name}${suffix} PUBLIC ${arg_BASE}${suffix})
        endif()
    endforeach()
    # A program's own search path does not apply to what its libraries need.
    if(arg_BASE)
        set_property(TARGET ${name} APPEND PROPERTY INSTALL_RPATH $ORIGIN)
    endif()
    install(TARGETS ${name} ${name}_static EXPORT tarsier-targets
        LIBRARY COMPONENT runtime NAMELINK_COMPONENT development ARCHIVE COMPONENT development)
    install(DIRECTORY ${arg_HEADERS}/tarsier TYPE INCLUDE COMPONENT development)
endfunction()

# tarsier_install_pkg_config(NAME DESCRIPTION TEXT [REQUIRES PACKAGE] STATIC_FLAGS FLAG...)
function(tarsier_install_pkg_config name)
    cmake_parse_arguments(arg "" "DESCRIPTION;REQUIRES" STATIC_FLAGS ${ARGN})
    list(JOIN arg_STATIC_FLAGS " " static_flags)
    file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file("${tarsier_packaging}/library.pc.in" ${name}.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT development)
endfunction()

function(tarsier_install_cmake_package)
    set(destination DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/tarsier" COMPONENT development)
    set(version_file "${PROJECT_BINARY_DIR}/tarsier-config-version.cmake")
    write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
    install(FILES "${tarsier_packaging}/tarsier-config.cmake" "${version_file}" ${destination})
    install(EXPORT tarsier-targets NAMESPACE tarsier:: ${destination})
endfunction()
