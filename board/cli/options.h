/* Options as tables, from which both the parser and --help are made. */
#ifndef TARSIER_CLI_OPTIONS_H
#define TARSIER_CLI_OPTIONS_H

#include "board/common/numbers.h"

typedef struct cli_slider {
    double least, most, step;
} cli_slider;

/* If an option's values are levels, its slider spans the scale of a deep frame. */
enum {
    NO_LEVELS,
    STORED_LEVELS,
    LEVELS_AFTER_SCALE /* which have 8 bits if --scale is given */
};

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

    /* For the live page, which changes options during a run. */
    bool is_fixed;  /* it cannot */
    bool is_word;   /* this `text` names no file; any other is fixed */
    uint8_t levels; /* NO_LEVELS and its kin */
    void *state;    /* what `parse` changes, unless that counts only if option_given() */
    size_t state_bytes;
    const char *needs; /* a fixed option, without which this one gets no control */
    cli_slider slider; /* the useful values, where `least` and `most` do not give them */
} cli_option;

#define PARSED_INTO(variable) .state = &(variable), .state_bytes = sizeof(variable)

enum {
    MOST_OPTIONS = 64
};

typedef struct cli_setting {
    const cli_option *option;
    const char *text; /* a flag has none */
} cli_setting;

/* The options that were given, in their order. */
typedef struct cli_settings {
    cli_setting entries[MOST_OPTIONS];
    size_t count;
} cli_settings;

/* Adds a table to the options of this run. */
void add_options(const cli_option *table);

/* The options that are added next stand under this heading in --help. */
void add_heading(const char *heading);

/* Stores all options and gives the index of the first other argument, which are moved to the end.
 * arguments[0] is the command's name. */
int parse_options(int count, char **arguments);

void print_options(void);

bool option_given(const char *name);

/* Option `index` of this run; NULL after the last. */
const cli_option *option_at(int index);

/* NULL if this run has none of that name. */
const cli_option *find_option(const char *name);

bool option_is_tunable(const cli_option *option);

/* Writes the present number or word. False if it has none, or none within its range. */
bool describe_option(const cli_option *option, char *text, size_t room);

const cli_settings *command_line_settings(void);

/* Takes the tunable options back to their defaults, and stores these, which must last. */
void replace_settings(const cli_settings *settings);

/* Wrong usage if both were given. */
void forbid_together(const char *name, const char *other);

#endif
