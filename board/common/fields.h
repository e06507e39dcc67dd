/* Builds a frame's result in JSON's terms. The `put` functions add to an object under `key`, or
 * with a NULL key to the end of an array. The host defines the type, and all but those of fields.c.
 */
#ifndef TARSIER_COMMON_FIELDS_H
#define TARSIER_COMMON_FIELDS_H

#include <tarsier/points.h>

typedef struct json_object json_object;

/* These give the new, empty child. */
json_object *json_put_object(json_object *parent, const char *key);
json_object *json_put_array(json_object *parent, const char *key);

/* Adds one entry to the end of `list`. */
typedef void json_entry_writer(json_object *list, const void *entry);

/* An array of any length in the result itself. The host may make each entry only as it sends
 * it, so `entries` must last until the frame's end. */
void json_put_entries(json_object *line, const char *key, const void *entries, size_t count,
                      size_t entry_bytes, json_entry_writer *write);

void json_put_integer(json_object *parent, const char *key, int64_t value);
void json_put_bool(json_object *parent, const char *key, bool value);

/* With the digits that give the same float again. Infinity is 1e999, and NaN is null. */
void json_put_float(json_object *parent, const char *key, float value);

/* With ten digits, and with six decimals. */
void json_put_double(json_object *parent, const char *key, double value);
void json_put_milliseconds(json_object *parent, const char *key, double value);

/* Arrays of numbers, as from json_put_double(). */
void json_put_doubles(json_object *parent, const char *key, const double *values, size_t count);
void json_put_vector(json_object *parent, const char *key, tsr_vector3 vector);

void json_put_null(json_object *parent, const char *key);

/* Bytes that are not UTF-8 become U+FFFD. */
void json_put_text(json_object *parent, const char *key, const char *text);

/* [x, y, width, height] */
void json_put_box(json_object *parent, const char *key, tsr_window box);

#endif
