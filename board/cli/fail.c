#include "board/cli/fail.h"

#include <ctype.h>
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_USAGE = 2
};

const char option_prefix[] = "--";

static const char *(*failure_note)(void);
static char cause[2048 + PATH_MAX];

static jmp_buf way_back;
static cli_failure *caught; /* NULL outside succeeds() */

bool succeeds(cli_work *work, struct cli_job *job, cli_failure *failure)
{
    if (setjmp(way_back) != 0) {
        caught = NULL;
        return false;
    }
    caught = failure;
    work(job);
    caught = NULL;
    return true;
}

void set_failure_note(const char *(*note)(void))
{
    failure_note = note;
}

const char *fatal_cause(void)
{
    return cause;
}

void replace_control_characters(char *text)
{
    for (; *text; text++)
        if (iscntrl((unsigned char)*text))
            *text = '?';
}

__attribute__((format(printf, 1, 0))) static void print_cause(const char *format, va_list arguments)
{
    if (caught) {
        vsnprintf(caught->cause, sizeof caught->cause, format, arguments);
        return;
    }
    vsnprintf(cause, sizeof cause - PATH_MAX, format, arguments);
    if (failure_note)
        snprintf(strchr(cause, '\0'), PATH_MAX, "%s", failure_note());
    replace_control_characters(cause);
    fflush(stdout);
    fprintf(stderr, "%starsier: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", cause);
}

static _Noreturn void leave(int status)
{
    if (!caught)
        exit(status);
    longjmp(way_back, 1);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_cause(format, arguments);
    va_end(arguments);
    leave(EXIT_FAILURE);
}

void fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_cause(format, arguments);
    va_end(arguments);
    leave(EXIT_USAGE);
}
