/* Vectors in the plane: tsr_xy in doubles and, for the names that end in f, tsr_position. */
#ifndef TARSIER_CORE_BASE_VECTOR2_H
#define TARSIER_CORE_BASE_VECTOR2_H

#include "core/base/points.h"

#include <math.h>

static inline tsr_xy tsr_xy_of(tsr_position position)
{
    return (tsr_xy){(double)position.x, (double)position.y};
}

static inline tsr_xy tsr_add2(tsr_xy a, tsr_xy b)
{
    return (tsr_xy){a.x + b.x, a.y + b.y};
}

static inline tsr_xy tsr_subtract2(tsr_xy a, tsr_xy b)
{
    return (tsr_xy){a.x - b.x, a.y - b.y};
}

static inline tsr_xy tsr_scale2(tsr_xy a, double factor)
{
    return (tsr_xy){a.x * factor, a.y * factor};
}

static inline double tsr_dot2(tsr_xy a, tsr_xy b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` is clockwise from `a` in the picture. */
static inline double tsr_cross2(tsr_xy a, tsr_xy b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double tsr_squared_distance2(tsr_xy a, tsr_xy b)
{
    const tsr_xy between = tsr_subtract2(a, b);
    return tsr_dot2(between, between);
}

static inline double tsr_distance2(tsr_xy a, tsr_xy b)
{
    return sqrt(tsr_squared_distance2(a, b));
}

/* a + factor b */
static inline tsr_position tsr_add_scaled2f(tsr_position a, float factor, tsr_position b)
{
    return (tsr_position){a.x + factor * b.x, a.y + factor * b.y};
}

static inline tsr_position tsr_subtract2f(tsr_position a, tsr_position b)
{
    return (tsr_position){a.x - b.x, a.y - b.y};
}

static inline tsr_position tsr_scale2f(tsr_position a, float factor)
{
    return (tsr_position){a.x * factor, a.y * factor};
}

static inline float tsr_dot2f(tsr_position a, tsr_position b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float tsr_cross2f(tsr_position a, tsr_position b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float tsr_length2f(tsr_position a)
{
    return sqrtf(tsr_dot2f(a, a));
}

#endif
