/* A rim and its edges, as the search for circles and its kernels share them. */
#ifndef TARSIER_CORE_BACKEND_HOUGH_CIRCLES_RIM_H
#define TARSIER_CORE_BACKEND_HOUGH_CIRCLES_RIM_H

#include <math.h>
#include <tarsier/points.h>

enum {
    TSR_RIM_RAYS = 64
};

/* Keeps a place at the very centre from a division by 0. */
#define TSR_RIM_LEAST_LENGTH 1e-6f

/* A circle, or a slight ellipse: at the angle t, the rim lies radius + stretch cos(2 t) +
 * shear sin(2 t) from the centre. */
typedef struct tsr_rim {
    float x, y, radius, stretch, shear;
} tsr_rim;

/* Arrays by ray, so that the loops over them can be vector code. */
typedef struct tsr_rim_edges {
    float x[TSR_RIM_RAYS], y[TSR_RIM_RAYS];
    float normal_x[TSR_RIM_RAYS], normal_y[TSR_RIM_RAYS]; /* of unit length */
    float contrast[TSR_RIM_RAYS];                         /* positive if it is lighter within */
    float presence[TSR_RIM_RAYS]; /* 1; or 0, as the contrast is, if the ray met no edge */
    int32_t ray_step;             /* a small rim has too few pixels for all rays */
} tsr_rim_edges;

/* How each edge differs from the rim. */
typedef struct tsr_rim_misfits {
    float way_x[TSR_RIM_RAYS], way_y[TSR_RIM_RAYS]; /* from the centre */
    float distance[TSR_RIM_RAYS];
    /* The closeness of that, and of the sine of the angle between their normals. */
    float near[TSR_RIM_RAYS], aligned[TSR_RIM_RAYS];
} tsr_rim_misfits;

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
    const float length = sqrtf(dx * dx + dy * dy) + TSR_RIM_LEAST_LENGTH;
    *way = (tsr_position){dx / length, dy / length};
    return length - tsr_rim_reach(rim, *way);
}

/* Not quite of unit length, unless the rim is a circle. */
static inline tsr_position tsr_rim_normal(const tsr_rim *rim, tsr_position way)
{
    const float lean =
        (rim->stretch * (4 * way.x * way.y) - 2 * rim->shear * (way.x * way.x - way.y * way.y)) /
        rim->radius;
    return (tsr_position){way.x - lean * way.y, way.y + lean * way.x};
}

#endif
