#include "board/cli/options.h"
#include "board/cli/fail.h"

#include <ctype.h>
#include <float.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    FIRST_CODE = 256, /* getopt_long() gives this plus the index, clear of all letters */
    HELP_COLUMN = 24
};

static const cli_option *known[MOST_OPTIONS];
static bool given[MOST_OPTIONS];
static void *defaults[MOST_OPTIONS];
static const char *headings[MOST_OPTIONS + 1];
static int known_count;
static cli_settings command_line;

/* Where the option keeps its value; NULL if that is not known. */
static void *storage_of(const cli_option *option, size_t *bytes)
{
    const struct {
        void *place;
        size_t bytes;
    } kinds[] = {{option->flag, sizeof(bool)},  {option->integer, sizeof(int32_t)},
                 {option->real, sizeof(float)}, {option->text, sizeof(char *)},
                 {option->choice, sizeof(int)}, {option->state, option->state_bytes}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        *bytes = kinds[i].bytes;
        if (kinds[i].place)
            return kinds[i].place;
    }
    return NULL;
}

void add_options(const cli_option *table)
{
    for (; table && table->name; table++) {
        if (known_count == MOST_OPTIONS)
            fail("this command has more than %d options", MOST_OPTIONS);
        size_t bytes = 0;
        const void *storage = storage_of(table, &bytes);
        if (storage)
            defaults[known_count] = memcpy(check_memory(malloc(bytes)), storage, bytes);
        known[known_count++] = table;
    }
}

void add_heading(const char *heading)
{
    headings[known_count] = heading;
}

const cli_option *option_at(int index)
{
    return index < known_count ? known[index] : NULL;
}

bool option_is_tunable(const cli_option *option)
{
    return !option->is_fixed && (!option->text || option->is_word);
}

static int index_of_name(const char *name)
{
    for (int i = 0; i < known_count; i++)
        if (strcmp(known[i]->name, name) == 0)
            return i;
    return -1;
}

const cli_option *find_option(const char *name)
{
    const int index = index_of_name(name);
    return index < 0 ? NULL : known[index];
}

bool option_given(const char *name)
{
    const int index = index_of_name(name);
    return index >= 0 && given[index];
}

void forbid_together(const char *name, const char *other)
{
    if (option_given(name) && option_given(other))
        fail_usage("--%s and --%s cannot be used together", name, other);
}

/* Word `index` of "a|b|c", which ends at the next bar; NULL after the last. */
static const char *find_choice(const char *choices, int index)
{
    for (; choices && index > 0; index--) {
        choices = strchr(choices, '|');
        choices = choices ? choices + 1 : NULL;
    }
    return choices;
}

static void store_choice(const cli_option *option, const char *text)
{
    const char *word = NULL;
    for (int i = 0; (word = find_choice(option->value, i)); i++) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncasecmp(text, word, length) == 0) {
            memcpy(option->choice, &i, sizeof i);
            return;
        }
    }
    fail_usage("--%s is '%s'; it must be one of %s", option->name, text, option->value);
}

static bool in_range(const cli_option *option, double number)
{
    return option->least == option->most || (number >= option->least && number <= option->most);
}

static void store_number(const cli_option *option, const char *text)
{
    double number = 0;
    if (!parse_numbers(text, "", &number) || fabs(number) > (double)FLT_MAX)
        fail_usage("--%s is '%s'; it must be a finite number", option->name, text);
    if (!in_range(option, number))
        fail_usage("--%s is %s; it must be %.10g to %.10g", option->name, text, option->least,
                   option->most);
    if (option->real)
        *option->real = (float)number;
    else if (!parse_integers(text, "", option->integer))
        fail_usage("--%s is %s; it must be a whole number of 32 bits", option->name, text);
}

static void store(const cli_option *option, const char *text)
{
    if (option->flag)
        *option->flag = true;
    else if (!text[0])
        fail_usage("--%s needs a value: %s", option->name, option->value);
    else if (option->text)
        *option->text = text;
    else if (option->choice)
        store_choice(option, text);
    else if (!option->parse)
        store_number(option, text);
    else if (!option->parse(text))
        fail_usage("--%s is '%s'; it must be %s: %s", option->name, text, option->value,
                   option->help);
}

static int index_of_code(int code)
{
    for (int i = 0; i < known_count; i++)
        if (code == FIRST_CODE + i || (code && code == known[i]->letter))
            return i;
    return -1;
}

static void refuse_if_ambiguous(const char *name)
{
    const char *first = NULL;
    for (int i = 0; i < known_count; i++) {
        if (strncmp(known[i]->name, name, strcspn(name, "=")) != 0)
            continue;
        if (first)
            fail_usage("--%s could be --%s or --%s", name, first, known[i]->name);
        first = known[i]->name;
    }
}

static _Noreturn void refuse_option(char **arguments)
{
    int index = index_of_code(optopt);
    if (index >= 0 && known[index]->flag)
        fail_usage("--%s takes no value", known[index]->name);
    if (index >= 0)
        fail_usage("--%s needs a value: %s", known[index]->name, known[index]->value);
    if (!optopt)
        refuse_if_ambiguous(arguments[optind - 1] + 2);
    const char letter[] = {'-', (char)optopt, '\0'};
    fail_usage("%s has no option %s; see tarsier %s --help", arguments[0],
               optopt ? letter : arguments[optind - 1], arguments[0]);
}

/* Of an option that is given twice, the later one counts. */
static void note_setting(const cli_option *option, const char *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < command_line.count; i++)
        if (command_line.entries[i].option != option)
            command_line.entries[kept++] = command_line.entries[i];
    command_line.entries[kept] = (cli_setting){option, text};
    command_line.count = kept + 1;
}

int parse_options(int count, char **arguments)
{
    struct option table[MOST_OPTIONS + 1] = {{0}};
    char letters[2 * MOST_OPTIONS + 1] = "";
    char *next_letter = letters;
    for (int i = 0; i < known_count; i++) {
        table[i] = (struct option){known[i]->name, known[i]->flag ? no_argument : required_argument,
                                   NULL, FIRST_CODE + i};
        if (known[i]->letter)
            next_letter +=
                sprintf(next_letter, "%c%s", known[i]->letter, known[i]->flag ? "" : ":");
    }
    opterr = 0;
    for (int code; (code = getopt_long(count, arguments, letters, table, NULL)) != -1;) {
        int index = index_of_code(code);
        if (index < 0)
            refuse_option(arguments);
        store(known[index], optarg);
        given[index] = true;
        note_setting(known[index], optarg);
    }
    return optind;
}

const cli_settings *command_line_settings(void)
{
    return &command_line;
}

void replace_settings(const cli_settings *settings)
{
    for (int i = 0; i < known_count; i++) {
        size_t bytes = 0;
        void *storage = storage_of(known[i], &bytes);
        if (storage && option_is_tunable(known[i]))
            memcpy(storage, defaults[i], bytes);
        given[i] = false;
    }
    for (size_t i = 0; i < settings->count; i++) {
        const cli_option *option = settings->entries[i].option;
        if (option_is_tunable(option))
            store(option, settings->entries[i].text);
        for (int j = 0; j < known_count; j++)
            given[j] |= known[j] == option;
    }
}

bool describe_option(const cli_option *option, char *text, size_t room)
{
    text[0] = '\0';
    if (option->choice) {
        int index = 0;
        memcpy(&index, option->choice, sizeof index);
        const char *word = find_choice(option->value, index);
        if (word)
            snprintf(text, room, "%.*s", (int)strcspn(word, "|"), word);
    } else if (option->is_word && *option->text) {
        snprintf(text, room, "%s", *option->text);
    } else if (option->integer && in_range(option, *option->integer)) {
        snprintf(text, room, "%d", *option->integer);
    } else if (option->real && in_range(option, (double)*option->real)) {
        snprintf(text, room, "%g", (double)*option->real);
    }
    return text[0] != '\0';
}

void print_options(void)
{
    for (int i = 0; i < known_count; i++) {
        const cli_option *option = known[i];
        if (headings[i])
            printf("\n%s:\n", headings[i]);
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
        width += printf("--%s %s", option->name, option->value ? option->value : "");
        if (width >= HELP_COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s", HELP_COLUMN - width, "", option->help);
        char value[64];
        if (describe_option(option, value, sizeof value))
            printf(" (default %s)", value);
        putchar('\n');
    }
}
