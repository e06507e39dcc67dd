#include "board/cli/json.h"
#include "board/cli/fail.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct pending_entries {
    const uint8_t *entries;
    size_t count, entry_bytes;
    json_entry_writer *write;
} pending_entries;

json_object *json_new_object(void)
{
    return check_memory(json_object_new_object());
}

static void print_value(FILE *stream, json_object *value)
{
    const char *text = json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!text)
        fail("out of memory");
    fputs(text, stream);
}

/* `list` is empty, and holds each entry for a moment. */
static void print_entries(FILE *stream, json_object *list, const pending_entries *pending)
{
    fputc('[', stream);
    for (size_t i = 0; i < pending->count && !ferror(stream); i++) {
        if (i > 0)
            fputc(',', stream);
        pending->write(list, pending->entries + i * pending->entry_bytes);
        print_value(stream, json_object_array_get_idx(list, 0));
        json_object_array_del_idx(list, 0, 1);
    }
    fputc(']', stream);
}

/* Keys are the program's own words, so they need no escapes. */
void json_write(FILE *stream, json_object *object)
{
    const char *separator = "";
    json_object_iter field;
    fputc('{', stream);
    json_object_object_foreachC(object, field)
    {
        fprintf(stream, "%s\"%s\":", separator, field.key);
        separator = ",";
        if (json_object_is_type(field.val, json_type_array) && json_object_get_userdata(field.val))
            print_entries(stream, field.val, json_object_get_userdata(field.val));
        else
            print_value(stream, field.val);
    }
    fputs("}\n", stream);
}

void json_print(json_object *object)
{
    json_write(stdout, object);
    json_object_put(object);
}

static json_object *put(json_object *parent, const char *key, json_object *child)
{
    if (key ? json_object_object_add(parent, key, child) : json_object_array_add(parent, child))
        fail("out of memory");
    return child;
}

json_object *json_put_object(json_object *parent, const char *key)
{
    return put(parent, key, json_new_object());
}

json_object *json_put_array(json_object *parent, const char *key)
{
    return put(parent, key, check_memory(json_object_new_array()));
}

void json_put_entries(json_object *line, const char *key, const void *entries, size_t count,
                      size_t entry_bytes, json_entry_writer *write)
{
    pending_entries *pending = check_memory(malloc(sizeof *pending));
    *pending = (pending_entries){entries, count, entry_bytes, write};
    json_object_set_userdata(json_put_array(line, key), pending, json_object_free_userdata);
}

void json_put_integer(json_object *parent, const char *key, int64_t value)
{
    put(parent, key, check_memory(json_object_new_int64(value)));
}

void json_put_bool(json_object *parent, const char *key, bool value)
{
    put(parent, key, check_memory(json_object_new_boolean(value)));
}

static void put_number(json_object *parent, const char *key, double value, const char *digits)
{
    if (isinf(value))
        digits = value > 0 ? "1e999" : "-1e999";
    put(parent, key, isnan(value) ? NULL : check_memory(json_object_new_double_s(value, digits)));
}

void json_put_float(json_object *parent, const char *key, float value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", (double)value);
    if (strtof(digits, NULL) != value)
        snprintf(digits, sizeof digits, "%.9g", (double)value);
    put_number(parent, key, (double)value, digits);
}

void json_put_double(json_object *parent, const char *key, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.10g", value);
    put_number(parent, key, value, digits);
}

void json_put_milliseconds(json_object *parent, const char *key, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6f", value);
    put_number(parent, key, value, digits);
}

void json_put_null(json_object *parent, const char *key)
{
    put(parent, key, NULL);
}

/* The bytes of the UTF-8 character that starts the text; 0 if there is no valid one. */
static size_t character_length(const char *text)
{
    static iconv_t decoder;
    if (!decoder)
        decoder = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)decoder == -1)
        fail("cannot decode UTF-8: %s", strerror(errno));
    char bytes[4];
    wchar_t code = 0;
    size_t left = strnlen(text, sizeof bytes), room = sizeof code;
    char *in = memcpy(bytes, text, left), *out = (char *)&code;
    iconv(decoder, &in, &left, &out, &room);
    return code <= 0x10ffff ? (size_t)(in - bytes) : 0; /* iconv() goes beyond Unicode */
}

bool is_utf8(const char *text)
{
    for (size_t length = 1; *text && length > 0; text += length)
        length = character_length(text);
    return !*text;
}

void json_put_text(json_object *parent, const char *key, const char *text)
{
    char *valid = check_memory(calloc(3 * strlen(text) + 1, 1));
    for (char *end = valid; *text;) {
        size_t length = character_length(text);
        end = length ? mempcpy(end, text, length) : stpcpy(end, "\xef\xbf\xbd");
        text += length ? length : 1;
    }
    put(parent, key, check_memory(json_object_new_string(valid)));
    free(valid);
}
