/* The edges along a rim. Each ray gives at most one, so they cost the same at any radius. */
#ifndef TARSIER_CORE_OPS_HOUGH_CIRCLES_EDGES_H
#define TARSIER_CORE_OPS_HOUGH_CIRCLES_EDGES_H

#include "core/ops/hough/circles.h"

/* Arrays by ray, so that compilers make vector code of the loops over them. */
typedef struct tsr_rim_edges {
    float x[TSR_RIM_RAYS], y[TSR_RIM_RAYS];
    float normal_x[TSR_RIM_RAYS], normal_y[TSR_RIM_RAYS]; /* of unit length */
    float contrast[TSR_RIM_RAYS];                         /* positive if it is lighter within */
    float presence[TSR_RIM_RAYS]; /* 1; or 0, as the contrast is, if the ray met no edge */
    int32_t ray_step;             /* a small rim has too few pixels for all rays */
} tsr_rim_edges;

/* For a step of 1, 2 or 4. Compilers can see from this that no loop has a remainder. */
static inline int32_t tsr_count_rays(int32_t ray_step)
{
    if (ray_step == 1)
        return TSR_RIM_RAYS;
    return ray_step == 2 ? TSR_RIM_RAYS / 2 : TSR_RIM_RAYS / 4;
}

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
