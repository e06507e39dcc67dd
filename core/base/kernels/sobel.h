#ifndef TARSIER_CORE_BASE_KERNELS_SOBEL_H
#define TARSIER_CORE_BASE_KERNELS_SOBEL_H

#include <tarsier/status.h>

#define TSR_MAX_GRADIENT 7

/* Kernels for the sizes 3, 5 and 7 stand in arrays in that order. */
static inline int32_t tsr_index_of_size(int32_t size)
{
    return size / 2 - 1;
}

/* Sobel is separable. The vertical pass comes first, since it needs no pixels beyond a row's ends;
 * the driver then pads its two results for the horizontal pass. */
typedef struct tsr_sobel_kernels {
    /* Smooths and differentiates down the columns of 3, 5 or 7 rows. */
    void (*vertical[3])(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                        size_t count);

    /* Differentiates `smoothed` into dx and smooths `derived` into dy, reading 1, 2 or 3 values
     * beyond both ends. The results are int16_t for sizes 3 and 5, and int32_t for 7. */
    void (*horizontal[3])(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                          size_t count);
} tsr_sobel_kernels;

#endif
