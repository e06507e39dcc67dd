# What the command and the GStreamer plugin share. Each defines the functions of host.h and fields.h.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tarsier_common STATIC EXCLUDE_FROM_ALL ${sources})
tarsier_strict(tarsier_common)
target_include_directories(tarsier_common PRIVATE ../../platform/io/include)
