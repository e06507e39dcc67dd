# Builds the package into python/tarsier of the build folder, from where it can be imported. SKBUILD
# is set when pip builds a wheel.

option(TARSIER_PYTHON "Build the Python package, if Python's headers are found" ON)
if(SKBUILD AND NOT TARGET tarsier_camera)
    message(FATAL_ERROR "Tarsier's Python package needs the libraries for files. Run:\n"
        "  sudo apt install pkg-config libpng-dev libjpeg-dev libexif-dev libyaml-dev")
elseif(NOT TARSIER_PYTHON OR NOT TARGET tarsier_camera)
    return()
endif()

# Outside pip it is the system's Python, or the sysroot's, as a Debian package needs.
if(SKBUILD AND NOT CMAKE_CROSSCOMPILING)
    find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
else()
    find_package(PkgConfig)
    pkg_check_modules(Python QUIET python3>=3.10)
    find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
endif()
if(SKBUILD AND NOT Python_FOUND)
    message(FATAL_ERROR "Tarsier's Python package needs Python's headers. Run:\n"
        "  sudo apt install python3-dev")
elseif(NOT Python_FOUND OR NOT Python_EXECUTABLE)
    message(STATUS "Tarsier: leaving out the Python package, which needs python3-dev, 3.10 or later")
    return()
endif()

set(package "${PROJECT_BINARY_DIR}/python/tarsier")
file(GLOB headers CONFIGURE_DEPENDS native/extras.h "${PROJECT_SOURCE_DIR}/core/include/tarsier/*.h"
    "${PROJECT_SOURCE_DIR}/platform/*/include/tarsier/*.h")
file(GLOB generator CONFIGURE_DEPENDS generate/*.py)
set(generated "${package}/_types.py" "${package}/_reference.py")
add_custom_command(OUTPUT tables.c ${generated} DEPENDS ${generator} ${headers} VERBATIM
    COMMAND "${Python_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/generate/generate.py"
        tables.c "${package}" ${headers})

file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/tarsier"
    tarsier/*.py tarsier/*.pyi tarsier/py.typed)
foreach(module ${modules})
    add_custom_command(OUTPUT "${package}/${module}" DEPENDS tarsier/${module} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E copy "${CMAKE_CURRENT_SOURCE_DIR}/tarsier/${module}"
            "${package}/${module}")
endforeach()
list(TRANSFORM modules PREPEND "${package}/")

# It is built when it is named, or with its suite.
file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(tarsier_python MODULE EXCLUDE_FROM_ALL ${sources} tables.c ${modules})
tarsier_strict(tarsier_python)
target_include_directories(tarsier_python SYSTEM PRIVATE ${Python_INCLUDE_DIRS})
target_compile_definitions(tarsier_python PRIVATE PY_SSIZE_T_CLEAN)
set_target_properties(tarsier_python PROPERTIES PREFIX "" OUTPUT_NAME _native
    LIBRARY_OUTPUT_DIRECTORY "${package}")

# The buffer protocol joined the stable ABI in 3.11, so one module serves that and all later ones.
# pip's build says no to it for a Python without the GIL.
if(Python_VERSION VERSION_GREATER_EQUAL 3.11 AND (SKBUILD_SABI_COMPONENT OR NOT SKBUILD))
    target_compile_definitions(tarsier_python PRIVATE Py_LIMITED_API=0x030B0000)
    set_target_properties(tarsier_python PROPERTIES SUFFIX .abi3.so)
endif()

set(component COMPONENT python EXCLUDE_FROM_ALL)
if(SKBUILD)
    # A wheel has its own copy of the libraries, hidden from any other in the process, and beside it
    # the folder of the modules.
    target_link_libraries(tarsier_python PRIVATE tarsier_camera_static)
    target_link_options(tarsier_python PRIVATE LINKER:--exclude-libs,ALL)
    set(destination tarsier)
    install(DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/tarsier" DESTINATION tarsier
        USE_SOURCE_PERMISSIONS ${component})
else()
    target_link_libraries(tarsier_python PRIVATE tarsier_camera)
    set(destination lib/python3/dist-packages/tarsier)
endif()
install(TARGETS tarsier_python LIBRARY DESTINATION ${destination} ${component})
install(FILES ${modules} ${generated} DESTINATION ${destination} ${component})
