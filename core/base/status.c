#include "core/base/common.h"
#include "core/base/params.h"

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

tsr_error *tsr_thread_error(void)
{
    static _Thread_local tsr_error latest;
    return &latest;
}

const char *tsr_error_text(void)
{
    return tsr_thread_error()->text;
}

void tsr_set_error(tsr_error *error, const char *format, ...)
{
    tsr_error cause; /* the arguments may point into the text that it replaces */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    tsr_record_error(error, &cause);
}
