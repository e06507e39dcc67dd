/* Numbers in text files, as people type them: apart by white space, commas, semicolons, brackets or
 * quotes; with any line ends, a byte-order mark, blank lines, and comments from # or //. */
#ifndef TARSIER_CLI_TEXT_H
#define TARSIER_CLI_TEXT_H

#include "board/cli/fail.h"

typedef struct text_file {
    const char *name;
    char *content;
    char *next;
    int line;         /* of what was read last, from 1 */
    bool after_comma; /* nothing but a comma stands between the last two numbers, as in "0,5" */
} text_file;

/* Reads a whole file of up to 16 MB; "-" is standard input. */
void open_text(text_file *text, const char *path);
void close_text(text_file *text);

/* Fails with the file's name and the line before the cause. */
_Noreturn void fail_at(const text_file *text, const char *format, ...) PRINTF_LIKE(2);

/* False at the end. Takes decimals and fractions such as 1/9, and fails on any other word. */
bool read_number(text_file *text, double *number);

/* Fails, naming `what` was expected, unless a whole number follows. */
int32_t read_integer(text_file *text, const char *what);

#endif
