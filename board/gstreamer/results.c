/* Not on json-c, which shares names of functions with json-glib, which many hosts have loaded. */
#include "board/gstreamer/results.h"

struct json_object {
    const char *key; /* an entry of an array has the array's */
    GType type;
    GValue value; /* unless it is a structure or an array */
    json_object *first, *last, *next;
};

static json_object *new_node(const char *key, GType type)
{
    json_object *node = g_new0(json_object, 1);
    node->key = key;
    node->type = type;
    return node;
}

json_object *new_result(const char *name)
{
    return new_node(name, GST_TYPE_STRUCTURE);
}

void free_result(json_object *result)
{
    while (result) {
        json_object *next = result->next;
        free_result(result->first);
        g_value_unset(&result->value);
        g_free(result);
        result = next;
    }
}

static GValue value_of(const json_object *node)
{
    GValue value = G_VALUE_INIT;
    g_value_init(&value, node->type);
    if (node->type == GST_TYPE_STRUCTURE) {
        g_value_take_boxed(&value, structure_of(node));
    } else if (node->type == GST_TYPE_ARRAY) {
        for (const json_object *child = node->first; child; child = child->next) {
            GValue entry = value_of(child);
            gst_value_array_append_and_take_value(&value, &entry);
        }
    } else {
        g_value_copy(&node->value, &value);
    }
    return value;
}

GstStructure *structure_of(const json_object *result)
{
    GstStructure *structure = gst_structure_new_empty(result->key);
    for (const json_object *child = result->first; child; child = child->next) {
        GValue field = value_of(child);
        gst_structure_take_value(structure, child->key, &field);
    }
    return structure;
}

static json_object *put(json_object *parent, const char *key, GType type)
{
    json_object *child = new_node(key ? key : parent->key, type);
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    return child;
}

static GValue *put_value(json_object *parent, const char *key, GType type)
{
    return g_value_init(&put(parent, key, type)->value, type);
}

json_object *json_put_object(json_object *parent, const char *key)
{
    return put(parent, key, GST_TYPE_STRUCTURE);
}

json_object *json_put_array(json_object *parent, const char *key)
{
    return put(parent, key, GST_TYPE_ARRAY);
}

void json_put_entries(json_object *line, const char *key, const void *entries, size_t count,
                      size_t entry_bytes, json_entry_writer *write)
{
    json_object *list = json_put_array(line, key);
    for (size_t i = 0; i < count; i++)
        write(list, (const uint8_t *)entries + i * entry_bytes);
}

void json_put_integer(json_object *parent, const char *key, int64_t value)
{
    g_value_set_int64(put_value(parent, key, G_TYPE_INT64), value);
}

void json_put_bool(json_object *parent, const char *key, bool value)
{
    g_value_set_boolean(put_value(parent, key, G_TYPE_BOOLEAN), value);
}

void json_put_double(json_object *parent, const char *key, double value)
{
    g_value_set_double(put_value(parent, key, G_TYPE_DOUBLE), value);
}

void json_put_float(json_object *parent, const char *key, float value)
{
    json_put_double(parent, key, (double)value);
}

void json_put_milliseconds(json_object *parent, const char *key, double value)
{
    json_put_double(parent, key, value);
}

void json_put_null(json_object *parent, const char *key)
{
    (void)parent;
    (void)key;
}

void json_put_text(json_object *parent, const char *key, const char *text)
{
    g_value_take_string(put_value(parent, key, G_TYPE_STRING), g_utf8_make_valid(text, -1));
}
