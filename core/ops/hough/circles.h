/* What the stages of the search for circles share.
 *
 * Each level of a pyramid votes for the centres of circles that are small on it, so an edge casts a
 * few votes whatever the range of radii. A peak is then fitted to the edges along rays from it, and
 * followed down to the finest level that shows it well. */
#ifndef TARSIER_CORE_OPS_HOUGH_CIRCLES_H
#define TARSIER_CORE_OPS_HOUGH_CIRCLES_H

#include "core/backend/hough/circles_rim.h"
#include "core/backend/kernels/circles.h"
#include "core/base/common.h"

#include <math.h>
#include <tarsier/circles.h>
#include <tarsier/points.h>
#include <tarsier/pyramid.h>

enum {
    TSR_GRADIENT_MARGIN = 3
};

/* A rim that was fitted, in the source's pixels. */
typedef struct tsr_found_rim {
    tsr_rim rim;
    float score, contrast;
    int32_t level; /* the finest that showed it well */
    uint64_t rays; /* a bit for each that met an edge */
} tsr_found_rim;

typedef struct tsr_circle_level {
    tsr_image pixels;
    tsr_image dx, dy; /* with a margin of zeros all round, since a rim may touch the border */
    float gain;       /* the gradient of a sharp step of one grey level */
    int32_t nearest, furthest; /* the radii that it votes for; both 0 for none */
} tsr_circle_level;

typedef struct tsr_circle_search {
    const tsr_circles_kernels *kernels;
    tsr_hough_circles_params params;
    tsr_circle_level levels[TSR_MAX_LEVELS];
    int32_t level_count;
    /* Unit vectors: all rays, then every second, then every fourth. */
    tsr_position rays[TSR_RIM_RAYS + TSR_RIM_RAYS / 2 + TSR_RIM_RAYS / 4];
} tsr_circle_search;

static inline tsr_rim tsr_scale_rim(tsr_rim rim, float factor)
{
    return (tsr_rim){rim.x * factor, rim.y * factor, rim.radius * factor, rim.stretch * factor,
                     rim.shear * factor};
}

/* Between their centres. */
static inline float tsr_rim_distance(const tsr_rim *a, const tsr_rim *b)
{
    return sqrtf((a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y));
}

/* Fits a guess, in the pixels of `level`. False if no circle that the parameters allow is there. */
bool tsr_fit_rim(const tsr_circle_search *search, int32_t level, tsr_rim guess,
                 tsr_found_rim *found);

bool tsr_is_polygon(const tsr_circle_search *search, const tsr_found_rim *found);

#endif
