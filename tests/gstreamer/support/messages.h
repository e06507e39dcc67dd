/* An element's messages against the command's JSON. */
#ifndef TARSIER_TESTS_GSTREAMER_SUPPORT_MESSAGES_H
#define TARSIER_TESTS_GSTREAMER_SUPPORT_MESSAGES_H

#include "tests/gstreamer/support/clips.h"

/* Runs the command that an element such as "tarsierblobs open=3 shapes=true" stands for, with
 * further arguments. Gives the array of its lines, for json_object_put(). */
json_object *run_as_command(const char *element, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Each has the other's fields and values, but for those that say where and when. */
void assert_same_result(const GstStructure *message, json_object *lines, size_t index);

/* The count of entries in the result's list of tags, blobs or tracks, and one of them. */
guint count_entries(const GstStructure *result);
const GstStructure *entry_at(const GstStructure *result, guint index);

int64_t integer_in(const GstStructure *structure, const char *key);

#endif
