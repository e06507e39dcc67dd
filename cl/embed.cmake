# Usage: cmake -DOUTPUT=FILE -P embed.cmake
#
# Writes the .cl files under this folder into the C table tsr_cl_sources, by their base names, which
# must differ. Drivers cannot open our files, so each line `#include "cl/FOLDER/NAME.cl"` becomes an
# earlier part of the program instead; a file names all that it needs, since the includes of an
# included file are not followed.

file(GLOB_RECURSE files "${CMAKE_CURRENT_LIST_DIR}/*.cl")
set(include_line "#include \"cl/[a-z/]+/([a-z0-9_]+)\\.cl\"")
foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME_WE)
    file(READ "${file}" text)
    string(REGEX MATCHALL "${include_line}" parts "${text}")
    list(TRANSFORM parts REPLACE "${include_line}" "\\1")
    list(PREPEND parts common)
    list(APPEND parts ${name})
    list(TRANSFORM parts APPEND _text)
    list(LENGTH parts part_count)
    list(JOIN parts ", " parts)
    string(APPEND entries "    {\"${name}\", ${part_count}, {${parts}}},\n")

    # Lines keep their numbers for the build log. Comments and spaces would only take up room.
    string(REGEX REPLACE "${include_line}" "" text "${text}")
    string(REGEX REPLACE "\n +" "\n" text "${text}")
    string(REGEX REPLACE "(/\\*|\n\\*) [^\n*]*" "\\1 " text "${text}")
    string(REPLACE "/* */" "" text "${text}")
    string(REGEX REPLACE " ?([,;{}?:]|[-+|<>=!]?=) ?" "\\1" text "${text}")
    string(REGEX REPLACE " (\\*|<|>|<<|>>|\\|\\|?|&&) " "\\1" text "${text}")
    # After an e or a p, a sign could become part of a number.
    string(REGEX REPLACE "([^eEpP ]) ([-+/&%^]) ([a-zA-Z0-9(])" "\\1\\2\\3" text "${text}")
    string(REGEX REPLACE "(\n(if|for|while)) \\(" "\\1(" text "${text}")
    string(REGEX REPLACE " +\\\\\n" " \\\\\n" text "${text}")
    string(REGEX REPLACE "[\\\"?]" "\\\\\\0" text "#line 1 \"${name}.cl\"\n${text}")
    string(REPLACE "\n" "\\n\"\n\"" text "${text}")
    string(APPEND texts "static const char ${name}_text[] =\n\"${text}\";\n\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"cl/runtime/program.h\"\n\n${texts}"
    "const tsr_cl_source tsr_cl_sources[] = {\n${entries}    {0}};\n")
