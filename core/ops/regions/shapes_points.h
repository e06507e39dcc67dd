/* What the functions of <tarsier/shapes.h> share. */
#ifndef TARSIER_CORE_OPS_REGIONS_SHAPES_POINTS_H
#define TARSIER_CORE_OPS_REGIONS_SHAPES_POINTS_H

#include "core/base/points.h"

#include <tarsier/shapes.h>

static inline tsr_xy tsr_shape_step(tsr_xy from, tsr_xy to)
{
    return (tsr_xy){to.x - from.x, to.y - from.y};
}

static inline double tsr_shape_dot(tsr_xy a, tsr_xy b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` turns clockwise from `a` on the screen. */
static inline double tsr_shape_cross(tsr_xy a, tsr_xy b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double tsr_shape_squared_distance(tsr_xy a, tsr_xy b)
{
    return tsr_shape_dot(tsr_shape_step(a, b), tsr_shape_step(a, b));
}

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
