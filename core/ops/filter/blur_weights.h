/* The weights of a blur, prepared once on the host for every back end. */
#ifndef TARSIER_CORE_OPS_FILTER_BLUR_WEIGHTS_H
#define TARSIER_CORE_OPS_FILTER_BLUR_WEIGHTS_H

#include "core/backend/jobs/blur.h"

/* e^-x for x >= 0 from the four basic operations, whose results IEEE 754 fixes; those of exp()
 * differ between C libraries. */
double tsr_exp_of_negative(double x);

/* Writes the radius + 1 weights of TSR_BLUR_GAUSSIAN, the same on every machine. */
void tsr_quantise_gaussian(double sigma, int32_t radius, uint16_t *weights);

/* Checks the caller's weights, whose sides are known to be valid, and sets the job's weights and
 * method. */
tsr_status tsr_read_weights(tsr_error *error, const tsr_convolve_params *params, tsr_blur_job *job);

/* Sets the method, shift and weights that give the same filter for TSR_GRAY16. */
void tsr_deepen_weights(const tsr_blur_job *job, tsr_deep_blur_job *deep);

#endif
