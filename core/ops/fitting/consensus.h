/* The search for the estimate that the most matches agree with: RANSAC with a truncated quadratic
 * score (MSAC) and local optimisation. */
#ifndef TARSIER_CORE_OPS_FITTING_CONSENSUS_H
#define TARSIER_CORE_OPS_FITTING_CONSENSUS_H

#include "core/base/scratch.h"
#include "core/ops/fitting/estimate.h"

typedef struct tsr_search_limits {
    float threshold, confidence;
    int32_t max_iterations, reserve;
} tsr_search_limits;

typedef struct tsr_consensus {
    const tsr_estimator *estimator;
    const void *matches;
    uint32_t count;
    tsr_search_limits limits;
    double squared_threshold;
    double *weights;    /* 0 for a match that cannot be used, else up to 1 */
    double *errors;     /* squared, under the estimate that was measured last */
    double *cumulative; /* of the weights that samples are drawn by */
    uint32_t *chosen;
    struct tsr_crowd *crowds;
    uint64_t random;
    double trials; /* estimates that the last search tried */
} tsr_consensus;

tsr_status tsr_check_search_limits(tsr_error *error, tsr_search_limits limits);

/* Checks the limits and the count of matches. */
tsr_status tsr_begin_consensus(tsr_error *error, tsr_search_limits limits, size_t count,
                               tsr_consensus *consensus);

/* Lays out the lists, and returns how many matches they have room for. */
uint32_t tsr_take_consensus(tsr_arena *arena, tsr_consensus *consensus);

/* Finite, and small enough that its square is no danger. */
bool tsr_is_usable(tsr_xy point);

/* Lets matches that end at one place count as one. Otherwise a model that collapses onto that place
 * would explain them all. The caller has set the weights to 1 or 0. */
void tsr_discount_crowds(tsr_consensus *consensus, tsr_points points);

/* How many different samples so many matches have. */
double tsr_count_samples(const tsr_consensus *consensus, uint32_t matches);

/* Draws samples from the selection, or from all if it is empty. False if none gave an estimate. */
bool tsr_search(tsr_consensus *consensus, tsr_selection pool, int32_t max_iterations,
                tsr_estimate *best);

/* Refines the estimate on its inliers until they settle. Returns as tsr_measure(). */
double tsr_polish(tsr_consensus *consensus, tsr_estimate *estimate);

/* Sets the errors, and returns the score, which is the higher the better. */
double tsr_measure(tsr_consensus *consensus, const tsr_estimate *estimate);

/* The matches whose squared error is within the limit. It lasts until the next choice. */
tsr_selection tsr_choose(tsr_consensus *consensus, double limit);

/* The variance of the inliers' noise along one axis, from their median error. */
double tsr_noise_variance(tsr_consensus *consensus);

/* Marks the inliers, if `marks` is not NULL. Returns their count, and sets their RMS error. */
uint32_t tsr_mark_inliers(const tsr_consensus *consensus, uint8_t *marks, double *error);

#endif
