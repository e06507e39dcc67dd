#ifndef TARSIER_CORE_OPS_REGIONS_SHAPES_HULL_H
#define TARSIER_CORE_OPS_REGIONS_SHAPES_HULL_H

#include "core/ops/regions/shapes_points.h"

/* The corners that tsr_convex_hull() gives, in the context's shared scratch. */
typedef struct tsr_hull {
    tsr_xy *corners;
    size_t count;
} tsr_hull;

tsr_status tsr_find_hull(tsr_context *context, tsr_points points, tsr_hull *hull);

#endif
