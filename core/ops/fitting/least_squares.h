/* The solver behind all geometry: Levenberg-Marquardt with numerical derivatives.
 *
 * Residuals come in blocks. Each depends on the shared parameters and on a few of its own, as a
 * view of a board does on the lens and on its pose, and the work grows linearly with the blocks.
 * A problem without own parameters can use blocks to bound its memory. */
#ifndef TARSIER_CORE_OPS_FITTING_LEAST_SQUARES_H
#define TARSIER_CORE_OPS_FITTING_LEAST_SQUARES_H

#include <tarsier/points.h>

#define TSR_MAX_SHARED_PARAMETERS 16
#define TSR_MAX_OWN_PARAMETERS 6

typedef struct tsr_least_squares {
    /* Writes a block's residuals and returns their number, which must not depend on the parameters.
     * A residual that is not finite rules those parameters out. */
    int32_t (*residuals)(const void *data, int32_t block, const double *shared, const double *own,
                         double *residuals);
    const void *data;
    int32_t shared_count; /* at least 1 */
    int32_t own_count;    /* of each block; may be 0 */
    int32_t block_count;
    int32_t max_residuals; /* of one block */
    int32_t max_iterations;
    double tolerance; /* it ends once a step lowers the cost by less than this share */
} tsr_least_squares;

/* How many doubles of memory a problem needs. */
#define TSR_LEAST_SQUARES_DOUBLES(shared_count, own_count, block_count, max_residuals) \
    ((size_t)((shared_count) + (own_count) + 1) * (size_t)(max_residuals) +            \
     (size_t)(block_count) * (size_t)(own_count) * (size_t)((shared_count) + (own_count) + 2))

/* Improves `parameters`, the shared ones and then each block's own, and returns the sum of squared
 * residuals, which is infinite if the start is ruled out. Derivatives are taken over a step of
 * 1e-7 (1 + |parameter|), so choose units in which that is small. */
double tsr_minimize(const tsr_least_squares *problem, double *parameters, double *memory);

/* The covariance of the shared parameters at a minimum, with the blocks' own left free, for
 * residuals of variance 1. Multiply it by cost / (residuals - parameters). False if the residuals
 * do not determine every parameter. */
bool tsr_shared_covariance(const tsr_least_squares *problem, const double *parameters,
                           double *memory, double *covariance);

#endif
