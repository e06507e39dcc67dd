/* What the stages of the search for circles share.
 *
 * Each level of a pyramid votes for the centres of circles that are small on it, so an edge casts a
 * few votes whatever the range of radii. A peak is then fitted to the edges along rays from it, and
 * followed down to the finest level that shows it well. */
#ifndef TARSIER_CORE_OPS_HOUGH_CIRCLES_H
#define TARSIER_CORE_OPS_HOUGH_CIRCLES_H

#include "core/base/common.h"

#include <math.h>
#include <tarsier/circles.h>
#include <tarsier/points.h>
#include <tarsier/pyramid.h>

enum {
    TSR_RIM_RAYS = 64,
    TSR_GRADIENT_MARGIN = 3
};

/* A circle, or a slight ellipse: at the angle t, the rim lies radius + stretch cos(2 t) +
 * shear sin(2 t) from the centre. */
typedef struct tsr_rim {
    float x, y, radius, stretch, shear;
} tsr_rim;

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

/* How far the rim lies from the centre along a unit vector. */
static inline float tsr_rim_reach(const tsr_rim *rim, tsr_position way)
{
    return rim->radius + rim->stretch * (way.x * way.x - way.y * way.y) +
           rim->shear * (2 * way.x * way.y);
}

/* How far a place lies outside the rim. Sets its direction from the centre. */
static inline float tsr_rim_gap(const tsr_rim *rim, tsr_position place, tsr_position *way)
{
    const float dx = place.x - rim->x, dy = place.y - rim->y;
    const float length = sqrtf(dx * dx + dy * dy) + 1e-6f;
    *way = (tsr_position){dx / length, dy / length};
    return length - tsr_rim_reach(rim, *way);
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
