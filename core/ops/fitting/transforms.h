/* The estimators of the similarity, the affine transform and the homography. An estimate's matrix
 * is the transform, and its three numbers are a place (x, y) and a length z that are typical of the
 * first picture's points. Steps are taken about those, so units and origins do not matter. */
#ifndef TARSIER_CORE_OPS_FITTING_TRANSFORMS_H
#define TARSIER_CORE_OPS_FITTING_TRANSFORMS_H

#include "core/ops/fitting/estimate.h"

/* Their matches are an array of these. */
typedef struct tsr_point_pair {
    tsr_xy from, to;
} tsr_point_pair;

/* By tsr_fit_model. */
extern const tsr_estimator tsr_transform_estimators[3];

void tsr_move_transform(const void *matches, const double step[TSR_MAX_FREEDOM],
                        tsr_estimate *estimate);

#endif
