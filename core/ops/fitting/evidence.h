/* A search always ends with some estimate. These tell whether to believe it. */
#ifndef TARSIER_CORE_OPS_FITTING_EVIDENCE_H
#define TARSIER_CORE_OPS_FITTING_EVIDENCE_H

#include "core/ops/fitting/consensus.h"

/* Whether `observed` events, where `expected` come by chance, would be rare in so many trials. */
bool tsr_is_beyond_chance(double observed, double expected, double trials);

/* Whether the inliers are too many for chance, and spread enough to determine the model. `to` are
 * the pixels that errors are measured at. */
bool tsr_is_convincing(tsr_consensus *consensus, tsr_points to);

#endif
