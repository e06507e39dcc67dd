#ifndef TARSIER_CORE_BACKEND_KERNELS_CANNY_H
#define TARSIER_CORE_BACKEND_KERNELS_CANNY_H

#include <tarsier/status.h>

/* tan(22.5 degrees) * 2^15 */
#define TSR_TAN_22_5 13573

/* What suppression reads for one row. */
typedef struct tsr_ridge_input {
    const void *above, *middle, *below; /* magnitudes, with one more at each end */
    const int16_t *dx, *dy;
    int32_t low, high;
} tsr_ridge_input;

/* The arrays are indexed by tsr_magnitude: magnitudes are int16_t for L1 and int32_t for L2.
 * jobs/canny.h has the arithmetic. */
typedef struct tsr_canny_kernels {
    void (*magnitude[2])(const int16_t *dx, const int16_t *dy, void *magnitudes, size_t count);

    /* Sorts the ridges among 64 * words pixels into two rows of bits, by whether they are above
     * `high`. */
    void (*find_ridges[2])(const tsr_ridge_input *input, uint64_t *weak, uint64_t *strong,
                           size_t words);
} tsr_canny_kernels;

extern const tsr_canny_kernels tsr_scalar_canny;

#endif
