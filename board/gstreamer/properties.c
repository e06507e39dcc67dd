#include "board/gstreamer/properties.h"

#include <string.h>

static shared_text *new_text(const char *given, const char *usual)
{
    const char *text = given && *given ? given : usual;
    if (!text)
        return NULL;
    shared_text *shared = g_new0(shared_text, 1);
    shared->references = 1;
    shared->text = g_strdup(text);
    return shared;
}

static void release_text(shared_text *shared)
{
    if (!shared || !g_atomic_int_dec_and_test(&shared->references))
        return;
    if (shared->loaded)
        shared->unload(shared->loaded);
    g_free(shared->text);
    g_free(shared);
}

/* NULL for a property of another type. */
static shared_text **text_in(void *settings, const property *entry)
{
    return entry->type == PROPERTY_TEXT ? (shared_text **)((char *)settings + entry->offset) : NULL;
}

static void *duplicate(const void *bytes, size_t count)
{
    return memcpy(g_malloc(count), bytes, count);
}

void *new_settings(const property_list *list)
{
    void *settings = duplicate(list->defaults, list->settings_bytes);
    for (guint i = 0; i < list->count; i++) {
        shared_text **text = text_in(settings, list->entries[i]);
        if (text)
            *text = new_text(NULL, list->entries[i]->usual);
    }
    return settings;
}

void *copy_settings(const property_list *list, const void *settings)
{
    void *copy = duplicate(settings, list->settings_bytes);
    for (guint i = 0; i < list->count; i++) {
        shared_text **text = text_in(copy, list->entries[i]);
        if (text && *text)
            g_atomic_int_inc(&(*text)->references);
    }
    return copy;
}

void free_settings(const property_list *list, void *settings)
{
    for (guint i = 0; settings && i < list->count; i++) {
        shared_text **text = text_in(settings, list->entries[i]);
        if (text)
            release_text(*text);
    }
    g_free(settings);
}

/* Such as GstTarsierBackend. Elements that share the property share the type. */
static GType type_of_choices(const property *entry)
{
    char name[64];
    g_snprintf(name, sizeof name, "GstTarsier%c%s", g_ascii_toupper(entry->name[0]),
               entry->name + 1);
    const GType known = g_type_from_name(name);
    return known ? known : g_enum_register_static(name, entry->choices);
}

static GParamSpec *describe(const property *entry, const void *defaults)
{
    const GParamFlags flags =
        G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;
    const char *name = entry->name, *help = entry->help;
    const void *usual = (const char *)defaults + entry->offset;
    switch (entry->type) {
    case PROPERTY_FLAG:
        return g_param_spec_boolean(name, name, help, *(const bool *)usual, flags);
    case PROPERTY_INTEGER:
        return g_param_spec_int(name, name, help, (gint)entry->least, (gint)entry->most,
                                *(const int32_t *)usual, flags);
    case PROPERTY_FLOAT:
        return g_param_spec_float(name, name, help, (float)entry->least, (float)entry->most,
                                  *(const float *)usual, flags);
    case PROPERTY_DOUBLE:
        return g_param_spec_double(name, name, help, entry->least, entry->most,
                                   *(const double *)usual, flags);
    case PROPERTY_CHOICE:
        return g_param_spec_enum(name, name, help, type_of_choices(entry), *(const int32_t *)usual,
                                 flags);
    default:
        return g_param_spec_string(name, name, help, entry->usual, flags);
    }
}

void install_properties(GObjectClass *owner, property_list *list, const property *table)
{
    for (; table && table->name; table++) {
        g_assert(list->count < MOST_PROPERTIES);
        list->entries[list->count++] = table;
        g_object_class_install_property(owner, list->count, describe(table, list->defaults));
    }
}

void store_property(const property *entry, void *settings, const GValue *value)
{
    void *field = (char *)settings + entry->offset;
    switch (entry->type) {
    case PROPERTY_FLAG:
        *(bool *)field = g_value_get_boolean(value);
        break;
    case PROPERTY_INTEGER:
        *(int32_t *)field = g_value_get_int(value);
        break;
    case PROPERTY_FLOAT:
        *(float *)field = g_value_get_float(value);
        break;
    case PROPERTY_DOUBLE:
        *(double *)field = g_value_get_double(value);
        break;
    case PROPERTY_CHOICE:
        *(int32_t *)field = g_value_get_enum(value);
        break;
    default:
        release_text(*(shared_text **)field);
        *(shared_text **)field = new_text(g_value_get_string(value), entry->usual);
    }
}

static const char *text_of(const shared_text *shared)
{
    return shared ? shared->text : NULL;
}

void fetch_property(const property *entry, const void *settings, GValue *value)
{
    const void *field = (const char *)settings + entry->offset;
    switch (entry->type) {
    case PROPERTY_FLAG:
        g_value_set_boolean(value, *(const bool *)field);
        break;
    case PROPERTY_INTEGER:
        g_value_set_int(value, *(const int32_t *)field);
        break;
    case PROPERTY_FLOAT:
        g_value_set_float(value, *(const float *)field);
        break;
    case PROPERTY_DOUBLE:
        g_value_set_double(value, *(const double *)field);
        break;
    case PROPERTY_CHOICE:
        g_value_set_enum(value, *(const int32_t *)field);
        break;
    default:
        g_value_set_string(value, text_of(*(shared_text *const *)field));
    }
}
