/* A failure ends the program with one line that names the cause. Exit handlers then close the
 * source and drop unfinished outputs, so no caller has anything to undo. */
#ifndef TARSIER_CLI_FAIL_H
#define TARSIER_CLI_FAIL_H

#include <tarsier/io.h>
#include <tarsier/tarsier.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Exit status 1. */
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);

/* Exit status 2. */
_Noreturn void fail_usage(const char *format, ...) PRINTF_LIKE(1);

/* `note` is called when the program fails, and its text follows the cause. */
void set_failure_note(const char *(*note)(void));

/* Fail if the status is negative. An invalid argument came from an option, so it is wrong usage. */
void check(const tsr_context *context, tsr_status status);
void check_error(tsr_status status, const tsr_error *error);

/* Fails if an allocation gave NULL. */
void *check_memory(void *memory) __attribute__((returns_nonnull));

/* Makes *image, zeroed at first, an image of its own with this shape; keeps one that already is. */
void reserve_image(tsr_image *image, int32_t width, int32_t height, tsr_format format);

typedef struct cli_buffer {
    void *memory;
    size_t bytes;
} cli_buffer;

/* Gives room for a list from a buffer, zeroed at first, which only grows. What it held is lost. */
void *reserve_buffer(cli_buffer *buffer, size_t count, size_t entry_bytes);

/* Keeps text on one line, and file names from steering the terminal. */
void replace_control_characters(char *text);

#endif
