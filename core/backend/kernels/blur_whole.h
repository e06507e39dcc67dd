/* Separable kernels whose weights are small whole numbers, or those over a power of two. Floats
 * hold such sums exactly, so 16-bit lanes give the bits of TSR_BLUR_SEPARABLE. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_BLUR_WHOLE_H
#define TARSIER_CORE_BACKEND_KERNELS_BLUR_WHOLE_H

#include <tarsier/blur.h>

/* Weights and sums are modulo 2^16. */
typedef struct tsr_whole_taps {
    uint16_t weights[TSR_MAX_CONVOLVE_SIDE];
    size_t count;
} tsr_whole_taps;

/* A pixel is min(max(start + sum, zero) - zero >> shift, 255). `zero` lifts the most negative sum
 * to 0, and `start` is that plus the half that rounds. */
typedef struct tsr_whole_rounding {
    uint16_t start, zero, shift;
} tsr_whole_rounding;

typedef struct tsr_blur_whole_kernels {
    /* Weighted sums down the columns of as many rows as there are taps. */
    void (*vertical)(const uint8_t *const *rows, const tsr_whole_taps *taps, uint16_t *sums,
                     size_t count);
    /* For sample x, tap t is sums[x + t * channels]. */
    void (*horizontal)(const uint16_t *sums, size_t channels, const tsr_whole_taps *taps,
                       const tsr_whole_rounding *rounding, uint8_t *result, size_t count);
} tsr_blur_whole_kernels;

extern const tsr_blur_whole_kernels tsr_scalar_blur_whole;

#endif
