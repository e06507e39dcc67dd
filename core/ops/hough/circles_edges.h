/* The edges along a rim. Each ray gives at most one, so they cost the same at any radius. */
#ifndef TARSIER_CORE_OPS_HOUGH_CIRCLES_EDGES_H
#define TARSIER_CORE_OPS_HOUGH_CIRCLES_EDGES_H

#include "core/ops/hough/circles.h"

typedef struct tsr_rim_edge {
    tsr_position place;
    tsr_position normal; /* of unit length */
    float contrast;      /* positive if it is lighter within */
    int32_t ray;
} tsr_rim_edge;

typedef struct tsr_rim_edges {
    tsr_rim_edge edges[TSR_RIM_RAYS];
    int32_t count;
    int32_t ray_step; /* a small rim has too few pixels for all rays */
} tsr_rim_edges;

/* Not quite of unit length, unless the rim is a circle. */
static inline tsr_position tsr_rim_normal(const tsr_rim *rim, tsr_position way)
{
    const float lean =
        (rim->stretch * (4 * way.x * way.y) - 2 * rim->shear * (way.x * way.x - way.y * way.y)) /
        rim->radius;
    return (tsr_position){way.x - lean * way.y, way.y + lean * way.x};
}

/* The rim is in the pixels of `level`. False as soon as the edges cannot give it `least_score`. */
bool tsr_find_rim_edges(const tsr_circle_search *search, int32_t level, const tsr_rim *rim,
                        float least_score, tsr_rim_edges *found);

/* Whether a guess is worth a fit, by a few rays that look only close to it. */
bool tsr_probe_rim(const tsr_circle_search *search, int32_t level, const tsr_rim *guess);

#endif
