/* Options as tables, from which both the parser and --help are made. */
#ifndef TARSIER_CLI_OPTIONS_H
#define TARSIER_CLI_OPTIONS_H

#include "board/common/numbers.h"

/* Exactly one of the pointers is set. What it points to holds the default, which --help shows if it
 * is within the range. A table ends with an empty entry. */
typedef struct cli_option {
    const char *name;
    const char *value; /* as --help shows it, such as "N"; NULL for a flag */
    const char *help;
    bool *flag;
    int32_t *integer;
    float *real;
    const char **text;
    void *choice; /* an enum, set to the word's place in a `value` such as "harris|shi-tomasi" */
    bool (*parse)(const char *text); /* anything else; false if the text does not fit `value` */
    double least, most;              /* for numbers; both 0 leaves the check to the library */
    char letter;                     /* of the short form, if there is one */
} cli_option;

/* Adds a table to the options of this run. */
void add_options(const cli_option *table);

/* Stores all options and gives the index of the first other argument, which are moved to the end.
 * arguments[0] is the command's name. */
int parse_options(int count, char **arguments);

void print_options(void);

bool option_given(const char *name);

/* Wrong usage if both were given. */
void forbid_together(const char *name, const char *other);

#endif
