/* Lucas-Kanade for one window on one level of the pyramid.
 *
 * The window in the second frame, J, is taken for gain * I + offset, with I the window in the
 * first. Both unknowns are projected out of I's gradients, so a step needs only five sums over J.
 * Pixels beyond either image's edge are masked, never invented. */
#ifndef TARSIER_CORE_OPS_TRACKING_FLOW_WINDOW_H
#define TARSIER_CORE_OPS_TRACKING_FLOW_WINDOW_H

#include "core/ops/tracking/flow_points.h"

/* The first frame's window, over the pixels that count. */
typedef struct tsr_window_model {
    double share;         /* of one pixel */
    double total, spread; /* the sum of the values, and of their squared distances from the mean */
    tsr_xy gradient_total;
    tsr_xy explained;     /* the multiple of the values that each gradient holds */
    tsr_tensor gradients; /* less their mean */
    tsr_tensor tensor;    /* of what is left of them without `explained` */
} tsr_window_model;

/* One worker's memory. */
typedef struct tsr_flow_patches {
    const tsr_flow_kernels *kernels;
    const tsr_flow_params *params;
    int32_t pitch;           /* of all patches */
    size_t count;            /* of values in a window's rows, rounded up to whole vectors */
    int16_t *first, *second; /* the window in each frame, with room for one more pixel around */
    int16_t *dx, *dy, *mask;
    int16_t *second_dx, *second_dy;
    tsr_window masked; /* the part of the window that `mask` lets count */
    tsr_window_model model;
} tsr_flow_patches;

typedef struct tsr_level_match {
    tsr_xy at;
    double correlation, gain; /* of the second window against the first */
    tsr_flow_outcome outcome;
} tsr_level_match;

typedef struct tsr_likeness {
    double correlation; /* of the values */
    /* How well the gradients correlate in the direction where they do so worst, -1 to 1. Values
     * correlate along an edge or a ramp too; gradients only if the windows fix each other's place.
     * Noise and unequal blur lower it. */
    double agreement;
    /* The structure tensor of the texture that is in both windows, so without their noise, in the
     * unit of `min_eigenvalue`. */
    tsr_tensor shared;
} tsr_likeness;

tsr_flow_patches tsr_take_flow_patches(tsr_arena *arena, const tsr_kernels *kernels,
                                       const tsr_flow_params *params);

/* Moves the window from `guess` until a step is shorter than `epsilon`. */
tsr_level_match tsr_match_level(tsr_flow_patches *patches, const tsr_image *from,
                                const tsr_image *to, tsr_xy point, tsr_xy guess, double epsilon);

/* The agreement of the match that tsr_match_level() has just found. */
double tsr_match_agreement(tsr_flow_patches *patches, const tsr_image *to,
                           const tsr_level_match *match);

/* Compares squares of an odd `side`, at most the window's. All zeros if either is plain. */
tsr_likeness tsr_compare_windows(tsr_flow_patches *patches, const tsr_image *from,
                                 const tsr_image *to, tsr_xy point, tsr_xy at, int32_t side);

#endif
