/* A scratch folder for suites that work with files. */
#ifndef TARSIER_TESTS_SUPPORT_FILES_H
#define TARSIER_TESTS_SUPPORT_FILES_H

#include "tests/support/test.h"

TSR_BEGIN_DECLS

/* Runs the tests in a new current folder, which is removed afterwards. */
#define run_in_scratch_folder(tests) \
    cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder)
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

void write_file(const char *path, const void *bytes, size_t count);

/* Writes a string literal, which may hold zero bytes. */
#define write_literal(path, literal) write_file(path, literal, sizeof(literal) - 1)

/* The content with a zero byte after it, to be freed. `count` may be NULL. */
char *read_file(const char *path, size_t *count);

void assert_file_holds(const char *path, const char *text);
void assert_contains(const char *text, const char *words);

/* A call that reports into `error` gives `status`, with a text that holds `words`. */
#define assert_error(call, status, error, words) \
    do {                                         \
        assert_int_equal(call, status);          \
        assert_contains((error).text, words);    \
    } while (0)

/* How many files a pattern of the shell matches. */
size_t count_files(const char *pattern);

/* FNV-1a, for comparing much data with a recorded value. */
uint64_t digest(const void *bytes, size_t count);

TSR_END_DECLS

#endif
