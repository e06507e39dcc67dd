# Checks that the given files, named from the root, include only what their place may.

BEGIN {
    # The first place that a file's path starts with gives the folders and files it may include,
    # beside the public headers and the system's.
    place("core/include/", "")
    place("core/base/", "core/base/")
    place("core/backend/", "core/base/ core/backend/")
    place("core/scalar/", "core/base/ core/backend/ core/scalar/")
    place("core/ops/", "core/base/ core/backend/ core/ops/")
    place("neon/", "core/base/ core/backend/ core/scalar/ neon/")
    place("cl/", "core/base/ core/backend/ cl/")
    place("platform/common/", "platform/common/ core/base/params.h")
    place("platform/io/", "platform/common/ platform/io/ core/base/params.h")
    place("platform/camera/", "platform/common/ platform/camera/ core/base/params.h")
    place("platform/", "core/base/ core/backend/ core/scalar/ neon/ cl/ platform/")
    place("board/common/", "board/common/")
    place("board/gstreamer/", "board/common/ board/gstreamer/")
    place("board/python/", "board/python/")
    place("board/", "board/ board/common/")
    place("toolchains/", "")
    place("tests/", "anything")
}

function place(folder, may_include) {
    places[++place_count] = folder
    allowed[folder] = may_include
}

function place_of(path,    i) {
    for (i = 1; i <= place_count; i++)
        if (index(path, places[i]) == 1)
            return places[i]
    return ""
}

function may_include(here, header,    folders, i) {
    if (here == "tests/")
        return 1
    for (i = split(allowed[here], folders, " "); i > 0; i--)
        if (place_of(header) == folders[i] || header == folders[i])
            return 1
    return 0
}

function fault(text) {
    printf "%s:%d: %s\n", FILENAME, FNR, text
    failed = 1
}

FNR == 1 {
    here = place_of(FILENAME)
    if (here == "")
        fault("this folder has no place in the layout")
}

/^[ \t]*#[ \t]*include[ \t]*"/ {
    split($0, parts, "\"")
    header = parts[2]
    if (header ~ /\.\./ || place_of(header) == "" || header ~ /\/include\/tarsier\//)
        fault("write \"" header "\" from the root, or as <tarsier/...> if it is public")
    else if (!may_include(here, header))
        fault(here " may not include " header)
}

/^[ \t]*#[ \t]*include[ \t]*<(core|neon|cl|platform|board|tests)\// {
    fault("internal headers are included in quotes")
}

/^[ \t]*#[ \t]*include[ \t]*<(opencv|arm_compute)/ && here != "tests/" {
    fault("peers belong in tests/ alone")
}

# platform/ detects the processor and tests/ may ask which it is; neither holds vector code.
FILENAME !~ /^neon\/(simd\/|simd\.h$|.*_simd\.h$)/ {
    if (/simde[_\/]|SIMDE_|intrin\.h|arm_neon\.h|SIMD_X86|(^|[^a-z_])(_mm[0-9]*_|__m(128|256|512))/ ||
        (/__(x86_64|i386|SSE[0-9_]*|AVX[0-9]*)__/ && here != "platform/" && here != "tests/"))
        fault("only neon/simd.h, neon/simd/ and NAME_simd.h may know of SIMDe, x86 or <arm_neon.h>")
}

END {
    exit failed
}
