#include <stdarg.h>
#include <string.h>
#include <tarsier/io.h>

enum {
    LONGEST_NAME = 240
};

tsr_status tsr_error_set(tsr_error *error, tsr_status status, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->text, sizeof error->text, format, arguments);
        va_end(arguments);
    }
    return status;
}

tsr_status tsr_error_prefix(tsr_error *error, tsr_status status, const char *name)
{
    if (!error || !name || status == TSR_OK)
        return status;
    const tsr_error cause = *error;
    size_t length = strlen(name);
    size_t skipped = length > LONGEST_NAME ? length - LONGEST_NAME : 0;
    return tsr_error_set(error, status, "%s%s: %s", skipped ? "..." : "", name + skipped,
                         cause.text);
}
