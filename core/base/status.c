#include "core/base/common.h"

#include <stdarg.h>
#include <stdio.h>

const char *tsr_status_text(tsr_status status)
{
    switch (status) {
    case TSR_OK:
        return "ok";
    case TSR_NO_VALUE:
        return "no value";
    case TSR_END:
        return "end reached";
    case TSR_ERROR_INVALID:
        return "invalid argument";
    case TSR_ERROR_UNSUPPORTED:
        return "unsupported";
    case TSR_ERROR_MEMORY:
        return "out of memory";
    case TSR_ERROR_DEVICE:
        return "device error";
    case TSR_ERROR_IO:
        return "input or output error";
    case TSR_ERROR_FORMAT:
        return "bad file content";
    case TSR_ERROR_TIMEOUT:
        return "timed out";
    }
    return "unknown status";
}

const char *tsr_version(void)
{
    return TSR_VERSION_TEXT;
}

void tsr_set_error(tsr_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
}
