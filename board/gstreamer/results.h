/* The plugin's side of board/common/fields.h: a frame's result as a GstStructure. */
#ifndef TARSIER_GSTREAMER_RESULTS_H
#define TARSIER_GSTREAMER_RESULTS_H

#include "board/common/fields.h"

#include <gst/gst.h>

/* The name, like every key, is not copied. */
json_object *new_result(const char *name);

/* NULL is allowed. */
void free_result(json_object *result);

/* Objects become structures that are named after their keys, and nulls are left out. */
GstStructure *structure_of(const json_object *result);

#endif
