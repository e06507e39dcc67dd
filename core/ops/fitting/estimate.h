/* What all fits have in common: a kind of model, an estimate of it, and its refinement. */
#ifndef TARSIER_CORE_OPS_FITTING_ESTIMATE_H
#define TARSIER_CORE_OPS_FITTING_ESTIMATE_H

#include "core/base/points.h"

enum {
    TSR_MAX_SAMPLE = 5,
    TSR_MAX_SOLUTIONS = 10,
    TSR_MAX_FREEDOM = 8
};

/* A pose, or another 3x3 matrix and three numbers whose meaning its estimator gives. */
typedef tsr_pose tsr_estimate;

/* `matches` is whatever the kind needs to know of them. */
typedef struct tsr_estimator {
    int32_t sample_size;
    int32_t freedom;    /* the model's parameters */
    int32_t dimensions; /* of a residual: 2 from a point, or 1 from a line, with y = 0 */
    /* The models through a sample of matches; returns how many. */
    int32_t (*solve)(const void *matches, const uint32_t *sample, tsr_estimate *solutions);
    /* In pixels. Not finite for a match that the model rules out. */
    tsr_xy (*residual)(const void *matches, const tsr_estimate *estimate, uint32_t index);
    /* For a model that asks more of an inlier than a small residual; or NULL. */
    double (*squared_error)(const void *matches, const tsr_estimate *estimate, uint32_t index);
    /* Moves the estimate. A step of 1 in any parameter is a large one, such as a radian. */
    void (*move)(const void *matches, const double step[TSR_MAX_FREEDOM], tsr_estimate *estimate);
} tsr_estimator;

typedef struct tsr_selection {
    const uint32_t *indices; /* NULL for the first `count` matches */
    uint32_t count;
} tsr_selection;

static inline uint32_t tsr_selected(tsr_selection selection, uint32_t place)
{
    return selection.indices ? selection.indices[place] : place;
}

/* Minimises the sum of the selected matches' squared residuals, and returns it. */
double tsr_refine(const tsr_estimator *estimator, const void *matches, tsr_selection selection,
                  int32_t max_iterations, tsr_estimate *estimate);

/* Turns a matrix, on its left, by a rotation vector. */
void tsr_turn(const double vector[3], double matrix[9]);

#endif
