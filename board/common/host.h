/* What the command and the GStreamer plugin each define for the code in this folder, besides the
 * functions of fields.h. That code keeps no state of its own, so any threads may run it. */
#ifndef TARSIER_COMMON_HOST_H
#define TARSIER_COMMON_HOST_H

#include <tarsier/context.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* These give up the work, the second for a wrong setting. Whatever is allocated at that time must
 * hang from a struct that the host frees. */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail_usage(const char *format, ...) PRINTF_LIKE(1);

/* What goes before the name of a setting in a message. */
extern const char option_prefix[];

/* A context that this thread may draw with. */
tsr_context *painter(void);

#endif
