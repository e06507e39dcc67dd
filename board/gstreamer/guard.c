#include "board/gstreamer/guard.h"

#include <setjmp.h>
#include <stdarg.h>

const char option_prefix[] = "";

static _Thread_local struct {
    jmp_buf way_out;
    failure *failed;
    tsr_context *painter;
} current;

bool run_guarded(void (*work)(void *argument), void *argument, failure *failed)
{
    current.failed = failed;
    if (setjmp(current.way_out) != 0)
        return false;
    work(argument);
    return true;
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current.failed->cause, sizeof current.failed->cause, format, arguments);
    va_end(arguments);
    longjmp(current.way_out, 1);
}

/* An element has no exit status to tell the two apart by. */
void fail_usage(const char *format, ...) __attribute__((alias("fail")));

void paint_with(tsr_context *context)
{
    current.painter = context;
}

tsr_context *painter(void)
{
    return current.painter;
}
