/* Numbers in text files, as people type them: apart by white space, commas, semicolons, brackets or
 * quotes; with any line ends, a byte-order mark, blank lines, and comments from # or //. */
#ifndef TARSIER_CLI_TEXT_H
#define TARSIER_CLI_TEXT_H

#include "board/cli/fail.h"

#include <limits.h>

/* The strongest separator between two numbers. */
typedef enum text_gap {
    GAP_SPACE,
    GAP_COMMA,
    GAP_SEMICOLON,
    GAP_ROW /* a line end or closing bracket */
} text_gap;

typedef struct text_file {
    const char *name;
    char *content;
    char *next;
    int line;         /* of what was read last, from 1 */
    text_gap gap;     /* before the last number */
    int marks;        /* the commas and semicolons of that gap, on the number's own line */
    bool after_comma; /* the gap is a comma and nothing else, as in "0,5" */
} text_file;

/* Reads a whole file of up to 256 MB; "-" is standard input. */
void open_text(text_file *text, const char *path);
void close_text(text_file *text);

/* Fails with the file's name and the line before the cause. */
_Noreturn void fail_at(const text_file *text, const char *format, ...) PRINTF_LIKE(2);

/* False at the end. Takes decimals and fractions such as 1/9, and fails on any other word. */
bool read_number(text_file *text, double *number);

/* Fails, naming `what` was expected, unless a whole number follows. */
int32_t read_integer(text_file *text, const char *what);

/* A path in double quotes; or else one that runs to an image's extension on its line, so that it
 * may hold spaces; or else one word. */
void read_image_path(text_file *text, const char *what, char path[PATH_MAX]);

#endif
