/* What the libraries for files and cameras share but do not export. */
#ifndef TARSIER_PLATFORM_COMMON_ERRORS_H
#define TARSIER_PLATFORM_COMMON_ERRORS_H

#include <tarsier/status.h>

/* Fills in the thread's error and this one as printf would, and returns `status`. */
tsr_status tsr_error_set(tsr_error *error, tsr_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* For a call whose cause is read or passed on, also when the caller gave no `error`. */
static inline tsr_error *tsr_error_or_threads(tsr_error *error)
{
    return error ? error : tsr_thread_error();
}

/* Reports errno as "cannot `verb`: ...", with TSR_ERROR_MEMORY or else TSR_ERROR_IO. */
tsr_status tsr_system_error(tsr_error *error, const char *verb);

/* Puts "name: " before an error's text unless `status` is TSR_OK, and returns `status`. A long name
 * is shortened so that the cause still fits. */
tsr_status tsr_error_prefix(tsr_error *error, tsr_status status, const char *name);

/* TSR_ERROR_FORMAT unless a picture of this size is within TSR_MAX_SIDE and `max_pixels`, where 0
 * stands for the default. */
tsr_status tsr_check_picture_size(int64_t width, int64_t height, uint64_t max_pixels,
                                  tsr_error *error);

#endif
