#include "tests/gstreamer/support/messages.h"

#include <math.h>
#include <string.h>

json_object *run_as_command(const char *element, const char *format, ...)
{
    char **words = g_strsplit(element + strlen("tarsier"), " ", 0);
    for (char **word = words; *word; word++)
        if (g_str_has_suffix(*word, "=true"))
            *strrchr(*word, '=') = '\0';
    char *options = g_strjoinv(" --", words), rest[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    run_json("tarsier %s --json %s", options, rest);
    g_free(options);
    g_strfreev(words);
    return json_tokener_parse(json_at(""));
}

static bool is_about_the_run(const char *key)
{
    static const char *const keys[] = {"input",    "time_ms",      "timestamp",   "timestamp_ms",
                                       "duration", "running-time", "stream-time", NULL};
    return g_strv_contains(keys, key);
}

static bool same_value(const GValue *value, json_object *json);

static bool same_structure(const GstStructure *structure, json_object *json)
{
    int unmatched = 0;
    for (gint i = 0; i < gst_structure_n_fields(structure); i++)
        unmatched += !is_about_the_run(gst_structure_nth_field_name(structure, (guint)i));
    json_object_iter field;
    json_object_object_foreachC(json, field)
    {
        if (!field.val || is_about_the_run(field.key))
            continue;
        const GValue *value = gst_structure_get_value(structure, field.key);
        if (!value || !same_value(value, field.val)) {
            print_error("%s is not %.200s\n", field.key, json_object_to_json_string(field.val));
            return false;
        }
        unmatched--;
    }
    return unmatched == 0;
}

static bool same_array(const GValue *array, json_object *json)
{
    bool is_same = gst_value_array_get_size(array) == json_object_array_length(json);
    for (guint i = 0; is_same && i < gst_value_array_get_size(array); i++)
        is_same =
            same_value(gst_value_array_get_value(array, i), json_object_array_get_idx(json, i));
    return is_same;
}

/* JSON has the digits that give a float again, or ten of a double. */
static bool same_number(double value, double printed)
{
    return value == (double)(float)printed || fabs(value - printed) <= 1e-9 * fabs(value);
}

static bool same_value(const GValue *value, json_object *json)
{
    switch (json_object_get_type(json)) {
    case json_type_object:
        return GST_VALUE_HOLDS_STRUCTURE(value) &&
               same_structure(gst_value_get_structure(value), json);
    case json_type_array:
        return GST_VALUE_HOLDS_ARRAY(value) && same_array(value, json);
    case json_type_string:
        return strcmp(g_value_get_string(value), json_object_get_string(json)) == 0;
    case json_type_boolean:
        return g_value_get_boolean(value) == json_object_get_boolean(json);
    default:
        return G_VALUE_HOLDS_INT64(value)
                   ? (double)g_value_get_int64(value) == json_object_get_double(json)
                   : same_number(g_value_get_double(value), json_object_get_double(json));
    }
}

void assert_same_result(const GstStructure *message, json_object *lines, size_t index)
{
    assert_true(index < json_object_array_length(lines));
    json_object *line = json_object_array_get_idx(lines, index);
    if (!same_structure(message, line))
        fail_msg("the element gave\n%.400s\nand the command\n%.400s",
                 gst_structure_to_string(message), json_object_to_json_string(line));
}

static const GValue *list_in(const GstStructure *result)
{
    const GValue *list = gst_structure_get_value(result, "tags");
    list = list ? list : gst_structure_get_value(result, "blobs");
    return list ? list : gst_structure_get_value(result, "tracks");
}

guint count_entries(const GstStructure *result)
{
    return list_in(result) ? gst_value_array_get_size(list_in(result)) : 0;
}

const GstStructure *entry_at(const GstStructure *result, guint index)
{
    assert_true(index < count_entries(result));
    return gst_value_get_structure(gst_value_array_get_value(list_in(result), index));
}

int64_t integer_in(const GstStructure *structure, const char *key)
{
    gint64 value = 0;
    assert_true(gst_structure_get_int64(structure, key, &value));
    return value;
}
