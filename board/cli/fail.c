#include "board/cli/fail.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_USAGE = 2
};

static const char *(*failure_note)(void);

void set_failure_note(const char *(*note)(void))
{
    failure_note = note;
}

void replace_control_characters(char *text)
{
    for (; *text; text++)
        if (iscntrl((unsigned char)*text))
            *text = '?';
}

__attribute__((format(printf, 1, 0))) static void print_cause(const char *format, va_list arguments)
{
    char cause[2048 + PATH_MAX];
    vsnprintf(cause, sizeof cause - PATH_MAX, format, arguments);
    if (failure_note)
        snprintf(strchr(cause, '\0'), PATH_MAX, "%s", failure_note());
    replace_control_characters(cause);
    fflush(stdout);
    fprintf(stderr, "%starsier: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", cause);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_cause(format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_cause(format, arguments);
    va_end(arguments);
    exit(EXIT_USAGE);
}

static void check_status(tsr_status status, const char *cause)
{
    if (status == TSR_ERROR_INVALID)
        fail_usage("%s", cause);
    if (status < TSR_OK)
        fail("%s", cause);
}

void check(const tsr_context *context, tsr_status status)
{
    check_status(status, tsr_last_error(context));
}

void check_error(tsr_status status, const tsr_error *error)
{
    check_status(status, error->text);
}

void *check_memory(void *memory)
{
    if (!memory)
        fail("out of memory");
    return memory;
}

void reserve_image(tsr_image *image, int32_t width, int32_t height, tsr_format format)
{
    if (image->width == width && image->height == height && image->format == format)
        return;
    tsr_error error;
    tsr_image_free(image);
    check_error(tsr_image_allocate(width, height, format, image, &error), &error);
}

void *reserve_buffer(cli_buffer *buffer, size_t count, size_t entry_bytes)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count ? count : 1, entry_bytes, &bytes))
        fail("out of memory for a list of %zu entries", count);
    if (bytes > buffer->bytes) {
        free(buffer->memory);
        *buffer = (cli_buffer){check_memory(malloc(bytes)), bytes};
    }
    return buffer->memory;
}
