/* Matches between two views through a lens, and the estimators of the motions between them. Errors
 * are in pixels, to first order: how far the two points must move in all to fit. */
#ifndef TARSIER_CORE_OPS_FITTING_RAY_PAIRS_H
#define TARSIER_CORE_OPS_FITTING_RAY_PAIRS_H

#include "core/ops/fitting/estimate.h"
#include "core/ops/lens/optics.h"

typedef struct tsr_ray {
    tsr_vector3 unit;
    tsr_vector3 per_x, per_y; /* how it changes from one pixel to the next */
} tsr_ray;

/* The estimators' matches are an array of these. */
typedef struct tsr_ray_pair {
    tsr_ray from, to;
} tsr_ray_pair;

/* False outside the lens's model. */
bool tsr_ray_at(const tsr_optics *optics, tsr_xy pixel, tsr_ray *ray);

/* A pose whose translation has length 1. Its inliers lie in front of both cameras. */
extern const tsr_estimator tsr_motion_estimator;

/* Matrices that take one ray along the other: a rotation, and a plane's homography. */
extern const tsr_estimator tsr_rotation_estimator;
extern const tsr_estimator tsr_plane_estimator;

/* The squared error under such a matrix. */
double tsr_squared_parallax(const tsr_ray_pair *pairs, const tsr_estimate *estimate,
                            uint32_t index);

#endif
