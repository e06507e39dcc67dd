#include "board/cli/text.h"
#include "board/cli/options.h"

#include <errno.h>
#include <math.h>
#include <regex.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BYTES = 1 << 16,
    MOST_BYTES = 256 << 20
};

static const char separators[] = " \t\f\v,;[](){}\"";
static const char path_separators[] = " \t,;";
static const char byte_order_mark[] = "\xef\xbb\xbf";
static const char minus_sign[] = "\xe2\x88\x92";
static const char no_break_space[] = "\xc2\xa0";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static char *read_whole(FILE *file, const char *name)
{
    char *content = NULL;
    size_t count = 0;
    for (size_t room = FIRST_BYTES; room <= MOST_BYTES; room *= 2) {
        content = check_memory(realloc(content, room + 1));
        count += fread(content + count, 1, room + 1 - count, file);
        if (ferror(file))
            fail("%s: cannot read: %s", name, strerror(errno));
        if (memchr(content, '\0', count))
            fail("%s is not plain text; save it as UTF-8", name);
        if (count <= room) {
            content[count] = '\0';
            return content;
        }
    }
    fail("%s is past the limit of %d MB for text", name, MOST_BYTES >> 20);
}

void open_text(text_file *text, const char *path)
{
    bool is_stdin = strcmp(path, "-") == 0;
    *text = (text_file){.name = is_stdin ? "standard input" : path, .line = 1};
    FILE *file = is_stdin ? stdin : fopen(path, "rb");
    if (!file)
        fail("%s: cannot read: %s", path, strerror(errno));
    text->next = text->content = read_whole(file, text->name);
    if (!is_stdin)
        fclose(file);
    if (starts_with(text->next, byte_order_mark))
        text->next += strlen(byte_order_mark);
}

void close_text(text_file *text)
{
    free(text->content);
    text->content = text->next = NULL;
}

void fail_at(const text_file *text, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fail("%s, line %d: %s", text->name, text->line, cause);
}

/* A cell such as #REF! or #N/A must not pass for a comment and take its row with it. */
static bool starts_comment(const char *text)
{
    if (*text != '#')
        return starts_with(text, "//");
    const size_t capitals = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const char after = text[1 + capitals];
    return capitals == 0 || (after != '!' && after != '?' && after != '/');
}

/* The length of the line end, comment or separator that starts the text; 0 for anything else. */
static size_t gap_length(const char *text)
{
    if (starts_with(text, "\r\n") || starts_with(text, no_break_space))
        return 2;
    if (starts_comment(text))
        return strcspn(text, "\r\n");
    return *text == '\r' || *text == '\n' ? 1 : strspn(text, separators);
}

static text_gap gap_of(char separator)
{
    if (separator == ',')
        return GAP_COMMA;
    if (separator == ';')
        return GAP_SEMICOLON;
    return strchr("\r\n]}", separator) ? GAP_ROW : GAP_SPACE;
}

static void count_marks(text_file *text, const char *gap_start)
{
    const char *first = text->next;
    text->marks = 0;
    for (; first > gap_start && gap_of(first[-1]) != GAP_ROW; first--)
        text->marks += gap_of(first[-1]) != GAP_SPACE;
    if (first > gap_start && strchr("]}", first[-1]))
        text->marks = 0; /* they stand between two lists */
}

/* Moves to the next word. If there is none, the line stays that of the last one. */
static bool skip_gaps(text_file *text)
{
    const char *start = text->next;
    int line = text->line;
    for (size_t length; (length = gap_length(text->next)) > 0; text->next += length)
        line += *text->next == '\r' || *text->next == '\n';
    if (!*text->next)
        return false;
    text->line = line;
    text->gap = GAP_SPACE;
    for (const char *separator = start; separator < text->next; separator++)
        if (gap_of(*separator) > text->gap)
            text->gap = gap_of(*separator);
    count_marks(text, start);
    text->after_comma = *start == ',' && text->next == start + 1;
    return true;
}

bool read_number(text_file *text, double *number)
{
    if (!skip_gaps(text))
        return false;
    bool in_parentheses = text->next > text->content && text->next[-1] == '(';
    char word[64] = "";
    for (size_t i = 0; *text->next && !gap_length(text->next); i++) {
        if (i == sizeof word - 1)
            fail_at(text, "'%s...' is too long for a number", word);
        bool is_minus = starts_with(text->next, minus_sign);
        word[i] = *(is_minus ? "-" : text->next);
        text->next += is_minus ? strlen(minus_sign) : 1;
    }
    if (in_parentheses && *text->next == ')')
        fail_at(text, "(%s) could be negative; write it without parentheses", word);
    double fraction[2] = {0, 1};
    if (!parse_numbers(word, strchr(word, '/') ? "/" : "", fraction) || fraction[1] == 0)
        fail_at(text, "'%s' is not a number; a comment starts with #", word);
    *number = fraction[0] / fraction[1];
    return true;
}

int32_t read_integer(text_file *text, const char *what)
{
    double number = 0;
    if (!read_number(text, &number))
        fail_at(text, "the text ends where %s should follow", what);
    if (number != floor(number) || fabs(number) > INT32_MAX)
        fail_at(text, "%s is %g; it must be a whole number of 32 bits", what, number);
    return (int32_t)number;
}

/* Unlike a number, a path may start with a bracket or a slash. */
static void skip_to_path(text_file *text)
{
    while (*text->next && (strchr(path_separators, *text->next) || strchr("\r\n#", *text->next))) {
        if (*text->next == '#' && !starts_comment(text->next))
            fail_at(text, "a spreadsheet's error stands where a path should");
        const bool blank = strchr(path_separators, *text->next);
        text->line += *text->next == '\r' || *text->next == '\n';
        text->next += blank ? 1 : gap_length(text->next);
    }
}

/* Up to the first extension of a picture on the line, or else one word. */
static size_t unquoted_path_length(const char *start)
{
    regex_t ending;
    regmatch_t found[2];
    if (regcomp(&ending, "(\\.png|\\.jpe?g|\\.p[gnp]m|\\.npy|\\.data|\\.y4m)([[:space:],;]|$)",
                REG_EXTENDED | REG_ICASE) != 0)
        fail("out of memory");
    const bool has_ending = regexec(&ending, start, COUNT_OF(found), found, 0) == 0 &&
                            (size_t)found[1].rm_eo <= strcspn(start, "\r\n");
    regfree(&ending);
    return has_ending ? (size_t)found[1].rm_eo : strcspn(start, " \t\r\n");
}

void read_image_path(text_file *text, const char *what, char path[PATH_MAX])
{
    skip_to_path(text);
    if (!*text->next)
        fail_at(text, "the text ends where %s should follow", what);
    const bool quoted = *text->next == '"';
    char *start = text->next + quoted;
    const size_t length = quoted ? strcspn(start, "\"\r\n") : unquoted_path_length(start);
    if (quoted && start[length] != '"')
        fail_at(text, "%s lacks its closing quote", what);
    if (length == 0 || length >= PATH_MAX)
        fail_at(text, "%s has %zu bytes; it must have 1 to %d", what, length, PATH_MAX - 1);
    snprintf(path, PATH_MAX, "%.*s", (int)length, start);
    text->next = start + length + quoted;
}
