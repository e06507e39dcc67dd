/* A camera's motion between two views. */
#ifndef TARSIER_CORE_OPS_FITTING_TWO_VIEWS_H
#define TARSIER_CORE_OPS_FITTING_TWO_VIEWS_H

#include "core/ops/fitting/consensus.h"

#include <tarsier/fit.h>

/* The consensus's matches are tsr_ray_pair. Fills in the result but for the inliers and their
 * error, which the consensus then has. */
bool tsr_find_motion(tsr_consensus *consensus, tsr_points to, tsr_fit_result *result);

#endif
