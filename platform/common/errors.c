#include "platform/common/errors.h"

#include "core/base/params.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <tarsier/io.h>

enum {
    LONGEST_NAME = 240
};

tsr_status tsr_error_set(tsr_error *error, tsr_status status, const char *format, ...)
{
    tsr_error cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    tsr_record_error(error, &cause);
    return status;
}

tsr_status tsr_system_error(tsr_error *error, const char *verb)
{
    if (errno == ENOMEM)
        return tsr_error_set(error, TSR_ERROR_MEMORY, "cannot %s: out of memory", verb);
    return tsr_error_set(error, TSR_ERROR_IO, "cannot %s: %s", verb, strerror(errno));
}

tsr_status tsr_error_prefix(tsr_error *error, tsr_status status, const char *name)
{
    if (!name || status == TSR_OK)
        return status;
    size_t length = strlen(name);
    size_t skipped = length > LONGEST_NAME ? length - LONGEST_NAME : 0;
    return tsr_error_set(error, status, "%s%s: %s", skipped ? "..." : "", name + skipped,
                         tsr_error_or_threads(error)->text);
}

tsr_status tsr_check_picture_size(int64_t width, int64_t height, uint64_t max_pixels,
                                  tsr_error *error)
{
    if (width < 1 || height < 1 || width > TSR_MAX_SIDE || height > TSR_MAX_SIDE)
        return tsr_error_set(error, TSR_ERROR_FORMAT,
                             "the size is %" PRId64 "x%" PRId64 "; each side must be 1 to %d",
                             width, height, TSR_MAX_SIDE);
    if (max_pixels == 0)
        max_pixels = TSR_DEFAULT_MAX_PIXELS;
    if ((uint64_t)(width * height) > max_pixels)
        return tsr_error_set(error, TSR_ERROR_FORMAT,
                             "%" PRId64 "x%" PRId64 " is past the limit of %" PRIu64
                             " pixels (max-pixels raises it)",
                             width, height, max_pixels);
    return TSR_OK;
}
