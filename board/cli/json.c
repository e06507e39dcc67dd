#include "board/cli/json.h"
#include "board/cli/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_object *json_new_object(void)
{
    return check_memory(json_object_new_object());
}

void json_print(json_object *object)
{
    const char *text = json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!text)
        fail("out of memory");
    puts(text);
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

json_object *json_put_list(json_object *parent, const char *key, bool truncated)
{
    json_put_bool(parent, "truncated", truncated);
    return json_put_array(parent, key);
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

void json_put_milliseconds(json_object *parent, const char *key, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.6f", value);
    put_number(parent, key, value, digits);
}

/* The bytes of the UTF-8 character that starts the text; 0 if there is no valid one. */
static size_t character_length(const char *text)
{
    static const uint32_t least[] = {[2] = 0x80, 0x800, 0x10000};
    uint32_t code = (uint8_t)text[0];
    if (code < 0x80)
        return 1;
    size_t length = (size_t)__builtin_clz(~(code << 24));
    if (length < 2 || length > 4)
        return 0;
    code &= 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (uint32_t)(text[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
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

void json_put_box(json_object *parent, const char *key, tsr_window box)
{
    json_object *numbers = json_put_array(parent, key);
    json_put_integer(numbers, NULL, box.x0);
    json_put_integer(numbers, NULL, box.y0);
    json_put_integer(numbers, NULL, tsr_window_width(box));
    json_put_integer(numbers, NULL, tsr_window_height(box));
}
