/* What the functions of <tarsier/shapes.h> share. */
#ifndef TARSIER_CORE_OPS_REGIONS_SHAPES_POINTS_H
#define TARSIER_CORE_OPS_REGIONS_SHAPES_POINTS_H

#include "core/base/vector2.h"

#include <tarsier/shapes.h>

/* Checks the context and the points, and reads the parameters. */
tsr_status tsr_begin_shape(tsr_context *context, tsr_points points, const void *params,
                           void *settings, size_t size);

/* A list that is to receive some of `points`. */
tsr_status tsr_check_shape_result(tsr_error *error, const char *name, tsr_points result,
                                  tsr_points points, const tsr_count *count);

/* Adds a point to such a list, or notes that there are more. */
void tsr_append_point(tsr_points result, tsr_count *count, tsr_xy point);

/* The index of the first point that lies furthest from `place`. There must be one. */
size_t tsr_furthest_point(tsr_points points, tsr_xy place);

#endif
