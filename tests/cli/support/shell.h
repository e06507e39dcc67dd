/* Runs lines of shell in the scratch folder, with the built `tarsier` first in the path. */
#ifndef TARSIER_TESTS_CLI_SUPPORT_SHELL_H
#define TARSIER_TESTS_CLI_SUPPORT_SHELL_H

#include "tests/support/files.h"
#include "tests/support/images.h"

#include <json.h>
#include <sys/types.h>
#include <tarsier/io.h>

/* Starts a line whose files can hold only so many blocks of 512 bytes. A build that counts its
 * lines could not write the counts either. */
#define WITH_SMALL_DISK(blocks) "export LLVM_PROFILE_FILE=/dev/null; ulimit -f " #blocks "; "

typedef struct shell_result {
    int status; /* the exit status, or 128 plus the signal */
    char *out, *err;
} shell_result;

/* Results last until the next line is finished. Meanwhile output gathers in the file ".out". */
pid_t start_line(const char *line);
const shell_result *finish_line(pid_t process);

/* Runs a line that must succeed, and gives its standard output. */
const char *run_ok(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The line must end with this status, and one line on standard error that holds the words. */
void assert_line_fails(const char *line, int status, const char *words);

/* Parses lines of strict JSON in UTF-8 and gives their count. json_at() reads from them. */
size_t parse_json_lines(const char *text);
#define run_json(...) parse_json_lines(run_ok(__VA_ARGS__))

/* A value as JSON text, by a pointer that starts with the line's index: "/0/corners/1/x". The text
 * is "absent" if there is none. */
const char *json_at(const char *pointer);
#define assert_json(pointer, expected) assert_string_equal(json_at(pointer), expected)

/* Saves a test image and destroys it. */
void save_picture(const char *path, tsr_image image);

/* Free the result with tsr_image_free(). */
tsr_image load_picture(const char *path);

/* 32x32, black, with white dots at x, y in {8, 22}. */
tsr_image four_dots(void);

#endif
