#include "board/cli/serve/command_line.h"
#include "board/cli/command.h"

#include <ctype.h>
#include <string.h>

static bool is_plain(const char *word)
{
    for (const char *at = word; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("%+,-./:@_", *at))
            return false;
    return *word != '\0';
}

static bool is_legible(const char *word)
{
    for (const char *at = word; *at; at++)
        if (iscntrl((unsigned char)*at))
            return false;
    return is_utf8(word);
}

static void print_quoted(FILE *line, const char *word)
{
    fputc('\'', line);
    for (; *word; word++)
        if (*word == '\'')
            fputs("'\\''", line);
        else
            fputc(*word, line);
    fputc('\'', line);
}

/* For bytes that would not survive the page and the clipboard. */
static void print_escaped(FILE *line, const char *word)
{
    fputs("$'", line);
    for (const unsigned char *at = (const unsigned char *)word; *at; at++)
        if (isprint(*at) && !strchr("'\\!", *at))
            fputc(*at, line);
        else
            fprintf(line, "\\%03o", *at);
    fputc('\'', line);
}

static void print_word(FILE *line, const char *word)
{
    if (is_plain(word))
        fputs(word, line);
    else if (is_legible(word))
        print_quoted(line, word);
    else
        print_escaped(line, word);
}

static void print_option(FILE *line, const char *name, json_object *value)
{
    fprintf(line, " --%s", name);
    if (find_option(name)->flag)
        return;
    fputc(' ', line);
    print_word(line, json_object_get_string(value));
}

char *command_line_of(const cli_job *job, json_object *settings)
{
    char *text = NULL;
    size_t size = 0;
    FILE *line = check_memory(open_memstream(&text, &size));
    fprintf(line, "tarsier %s", job->command->name);
    /* classify --job names its own input. */
    for (int i = 0; !option_given("job") && i < job->input_count; i++) {
        const char *input = job->inputs[i];
        fputs(input[0] == '-' && input[1] ? " ./" : " ", line);
        print_word(line, input);
    }
    json_object_iter field;
    json_object_object_foreachC(settings, field)
    {
        if (strcmp(field.key, "serve") != 0)
            print_option(line, field.key, field.val);
    }
    fclose(line);
    return check_memory(text);
}
