#include "platform/io/yaml_fields.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>

/* libyaml's time grows with the square of both. */
enum {
    MOST_DEPTH = 32,
    MOST_ANCHORS = 256
};

static tsr_status out_of_memory(tsr_error *error)
{
    return tsr_error_set(error, TSR_ERROR_MEMORY, "out of memory");
}

static tsr_status parser_failure(const yaml_parser_t *parser, tsr_error *error)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return out_of_memory(error);
    if (parser->error == YAML_READER_ERROR)
        return tsr_error_set(error, TSR_ERROR_FORMAT, "not YAML text: %s at byte %zu",
                             parser->problem, parser->problem_offset);
    const int next = parser->error == YAML_SCANNER_ERROR ? *parser->buffer.pointer : 0;
    if (next == '\t' || next == '`')
        return tsr_error_set(error, TSR_ERROR_FORMAT, "line %zu: it has %s",
                             parser->problem_mark.line + 1,
                             next == '`' ? "a backtick; remove Markdown's ``` lines"
                                         : "a tab; YAML is indented with spaces");
    return tsr_error_set(error, TSR_ERROR_FORMAT, "line %zu: damaged YAML: %s%s%s",
                         parser->problem_mark.line + 1, parser->problem, parser->context ? " " : "",
                         parser->context ? parser->context : "");
}

static bool has_anchor(const yaml_event_t *event)
{
    return (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor) ||
           (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor) ||
           (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor);
}

static tsr_status check_limits(yaml_parser_t *parser, tsr_yaml *yaml)
{
    for (int depth = 0, anchors = 0; depth <= MOST_DEPTH && anchors <= MOST_ANCHORS;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return parser_failure(parser, yaml->error);
        const yaml_event_type_t type = event.type;
        anchors += has_anchor(&event);
        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        if (type == YAML_DOCUMENT_END_EVENT || type == YAML_STREAM_END_EVENT)
            return TSR_OK;
    }
    return tsr_error_set(yaml->error, TSR_ERROR_FORMAT,
                         "the YAML has more than %d levels or %d anchors", MOST_DEPTH,
                         MOST_ANCHORS);
}

static tsr_status load_document(yaml_parser_t *parser, tsr_yaml *yaml)
{
    return yaml_parser_load(parser, &yaml->document) ? TSR_OK : parser_failure(parser, yaml->error);
}

static tsr_status parse(tsr_yaml *yaml, const unsigned char *text, size_t size,
                        tsr_status (*pass)(yaml_parser_t *, tsr_yaml *))
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return out_of_memory(yaml->error);
    yaml_parser_set_input_string(&parser, text, size);
    const tsr_status status = pass(&parser, yaml);
    yaml_parser_delete(&parser);
    return status;
}

/* What lens files hold, and how libyaml must see it. No replacement is the longer. */
static const char *const respellings[][2] = {
    {"\xc2\xa0", " "},     /* a no-break space, in text from a web page */
    {"\xe2\x88\x92", "-"}, /* a minus sign, in numbers from a paper */
    {"\\'", "'"},          /* OpenCV's own escape */
    {"\\\\", "\\\\"}};     /* which an escaped backslash does not begin */

/* Returns the new size. */
static size_t respell(unsigned char *text, size_t size)
{
    size_t written = 0;
    for (size_t read = 0; read < size;) {
        const void *piece = text + read;
        size_t taken = 1, given = 1;
        for (size_t i = 0; i < sizeof respellings / sizeof *respellings; i++) {
            const size_t length = strlen(respellings[i][0]);
            if (length <= size - read && memcmp(text + read, respellings[i][0], length) == 0)
                piece = respellings[i][1], taken = length, given = strlen(piece);
        }
        memmove(text + written, piece, given);
        read += taken, written += given;
    }
    return written;
}

/* OpenCV starts with "%YAML:1.0", which libyaml refuses. */
static void comment_out_directives(unsigned char *text, size_t size)
{
    const size_t first = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (size_t i = first; i < size; i++)
        if (text[i] == '%' && (i == first || text[i - 1] == '\n' || text[i - 1] == '\r'))
            text[i] = '#';
}

tsr_status tsr_yaml_load(tsr_yaml *yaml, const void *bytes, size_t size)
{
    unsigned char *text = malloc(size + 1);
    if (!text)
        return out_of_memory(yaml->error);
    memcpy(text, bytes, size);
    size = respell(text, size);
    comment_out_directives(text, size);
    tsr_status status = parse(yaml, text, size, check_limits);
    if (status == TSR_OK)
        status = parse(yaml, text, size, load_document);
    free(text);
    return status;
}

tsr_status tsr_yaml_fail(tsr_yaml *yaml, tsr_status status, tsr_yaml_field field,
                         const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return tsr_error_set(yaml->error, status, "line %zu: %.64s %s", field.node->start_mark.line + 1,
                         field.name, cause);
}

const char *tsr_yaml_text(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

/* `word` ends at a space. */
static bool matches(const char *text, const char *word, const char *suffix)
{
    for (size_t letters = strcspn(word, " "); letters > 0; letters--) {
        text += strspn(text, "_- ");
        if (tolower((unsigned char)*text++) != *word++)
            return false;
    }
    return strcmp(text + strspn(text, "_- "), suffix) == 0;
}

static const char *next_word(const char *words)
{
    words += strcspn(words, " ");
    return *words ? words + 1 : NULL;
}

bool tsr_yaml_is(tsr_yaml_field field, const char *words)
{
    for (; words; words = next_word(words))
        if (matches(tsr_yaml_text(field.node), words, ""))
            return true;
    return false;
}

tsr_status tsr_yaml_find(tsr_yaml *yaml, const yaml_node_t *mapping, const char *keys,
                         const char *suffix, tsr_yaml_field *field)
{
    *field = (tsr_yaml_field){0};
    if (!mapping || mapping->type != YAML_MAPPING_NODE)
        return TSR_OK;
    for (; keys && !field->node; keys = next_word(keys)) {
        for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
             pair < mapping->data.mapping.pairs.top; pair++) {
            yaml_node_t *key = yaml_document_get_node(&yaml->document, pair->key);
            const char *name = tsr_yaml_text(key);
            if (!matches(name, keys, suffix))
                continue;
            if (field->node)
                return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, (tsr_yaml_field){name, key},
                                     "is given twice");
            *field = (tsr_yaml_field){name, yaml_document_get_node(&yaml->document, pair->value)};
        }
    }
    return TSR_OK;
}

static tsr_status append_number(tsr_yaml *yaml, tsr_yaml_field field, tsr_yaml_numbers *numbers)
{
    const char *text = tsr_yaml_text(field.node);
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || *end || strpbrk(text, "xX") || !isfinite(value))
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field,
                             "has \"%.40s\" where a finite number belongs", text);
    if (numbers->count == sizeof numbers->values / sizeof value)
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field, "has too many numbers");
    numbers->values[numbers->count++] = value;
    return TSR_OK;
}

/* What is no list counts as a list of itself. */
static size_t count_items(const yaml_node_t *node)
{
    return node->type == YAML_SEQUENCE_NODE
               ? (size_t)(node->data.sequence.items.top - node->data.sequence.items.start)
               : 1;
}

static tsr_yaml_field item_of(tsr_yaml *yaml, tsr_yaml_field list, size_t index)
{
    if (list.node->type == YAML_SEQUENCE_NODE)
        list.node =
            yaml_document_get_node(&yaml->document, list.node->data.sequence.items.start[index]);
    return list;
}

static tsr_status append_rows(tsr_yaml *yaml, tsr_yaml_field field, tsr_yaml_numbers *numbers)
{
    for (size_t i = 0; i < count_items(field.node); i++) {
        const tsr_yaml_field row = item_of(yaml, field, i);
        for (size_t j = 0; j < count_items(row.node); j++)
            YAML_TRY(append_number(yaml, item_of(yaml, row, j), numbers));
    }
    return TSR_OK;
}

tsr_status tsr_yaml_read_numbers(tsr_yaml *yaml, tsr_yaml_field field, tsr_yaml_numbers *numbers)
{
    *numbers = (tsr_yaml_numbers){0};
    if (field.node->type != YAML_MAPPING_NODE)
        return append_rows(yaml, field, numbers);
    tsr_yaml_field data, rows, columns;
    YAML_TRY(tsr_yaml_find(yaml, field.node, "data", "", &data));
    YAML_TRY(tsr_yaml_find(yaml, field.node, "rows", "", &rows));
    YAML_TRY(tsr_yaml_find(yaml, field.node, "cols", "", &columns));
    if (!data.node)
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field, "has no data");
    YAML_TRY(append_rows(yaml, (tsr_yaml_field){field.name, data.node}, numbers));
    if (!rows.node || !columns.node)
        return TSR_OK;
    tsr_yaml_numbers sides = {0};
    YAML_TRY(append_number(yaml, rows, &sides));
    YAML_TRY(append_number(yaml, columns, &sides));
    if (sides.values[0] * sides.values[1] != (double)numbers->count)
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field, "is %g by %g, but has %zu numbers",
                             sides.values[0], sides.values[1], numbers->count);
    return TSR_OK;
}

tsr_status tsr_yaml_read_exactly(tsr_yaml *yaml, tsr_yaml_field field, size_t count,
                                 tsr_yaml_numbers *numbers)
{
    YAML_TRY(tsr_yaml_read_numbers(yaml, field, numbers));
    if (numbers->count != count)
        return tsr_yaml_fail(yaml, TSR_ERROR_FORMAT, field, "has %zu numbers; it must have %zu",
                             numbers->count, count);
    return TSR_OK;
}
