/* Properties as tables, over a struct of settings. */
#ifndef TARSIER_GSTREAMER_PROPERTIES_H
#define TARSIER_GSTREAMER_PROPERTIES_H

#include <gst/gst.h>
#include <stdbool.h>
#include <stdint.h>

/* The value of a string property, which copies of the settings share. So a file is read once each
 * time that its property is set. */
typedef struct shared_text {
    gint references;
    char *text;
    void *loaded; /* from the file of that name; for the streaming thread alone */
    GDestroyNotify unload;
} shared_text;

typedef enum property_type {
    PROPERTY_FLAG,    /* bool */
    PROPERTY_INTEGER, /* int32_t */
    PROPERTY_FLOAT,
    PROPERTY_DOUBLE,
    PROPERTY_CHOICE, /* int32_t */
    PROPERTY_TEXT    /* shared_text *, which is NULL if the text is empty and has no `usual` */
} property_type;

/* A table ends with an empty entry. */
typedef struct property {
    const char *name, *help;
    property_type type;
    size_t offset;
    double least, most;
    const GEnumValue *choices;
    const char *usual; /* the default of a text */
} property;

/* For the `type` and `offset` of an entry. */
#define FIELD(kind, settings, member) .type = PROPERTY_##kind, .offset = offsetof(settings, member)

#define MOST_PROPERTIES 32

/* All the properties of an element. */
typedef struct property_list {
    const property *entries[MOST_PROPERTIES];
    guint count;
    const void *defaults;
    size_t settings_bytes;
} property_list;

/* A property's id is its place in the list, from 1. */
void install_properties(GObjectClass *owner, property_list *list, const property *table);

void *new_settings(const property_list *list);
void *copy_settings(const property_list *list, const void *settings);
void free_settings(const property_list *list, void *settings); /* NULL is allowed */

void store_property(const property *entry, void *settings, const GValue *value);
void fetch_property(const property *entry, const void *settings, GValue *value);

#endif
