/* The edges along a rim. Each ray gives at most one, so they cost the same at any radius. */
#ifndef TARSIER_CORE_OPS_HOUGH_CIRCLES_EDGES_H
#define TARSIER_CORE_OPS_HOUGH_CIRCLES_EDGES_H

#include "core/ops/hough/circles.h"

/* For a step of 1, 2 or 4. Compilers can see from this that no loop has a remainder. */
static inline int32_t tsr_count_rays(int32_t ray_step)
{
    if (ray_step == 1)
        return TSR_RIM_RAYS;
    return ray_step == 2 ? TSR_RIM_RAYS / 2 : TSR_RIM_RAYS / 4;
}

/* The rim is in the pixels of `level`. False as soon as the edges cannot give it `least_score`. */
bool tsr_find_rim_edges(const tsr_circle_search *search, int32_t level, const tsr_rim *rim,
                        float least_score, tsr_rim_edges *found);

/* Whether a guess is worth a fit, by a few rays that look only close to it. */
bool tsr_probe_rim(const tsr_circle_search *search, int32_t level, const tsr_rim *guess);

#endif
