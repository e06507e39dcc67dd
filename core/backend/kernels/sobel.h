#ifndef TARSIER_CORE_BACKEND_KERNELS_SOBEL_H
#define TARSIER_CORE_BACKEND_KERNELS_SOBEL_H

#include <tarsier/status.h>

#define TSR_MAX_GRADIENT 7

/* Kernels for the sizes 3, 5 and 7 stand in arrays in that order. */
static inline int32_t tsr_index_of_size(int32_t size)
{
    return size / 2 - 1;
}

/* Those for 5 and 7 alone. */
static inline int32_t tsr_index_of_5_or_7(int32_t size)
{
    return size / 2 - 2;
}

/* Sobel 3 of one pixel, for the scalar kernel and for a row's ends. At most 1,020. */
typedef struct tsr_sobel_column {
    int32_t smoothed, derived;
} tsr_sobel_column;

static inline tsr_sobel_column tsr_sobel_3_column(const uint8_t *const *rows, size_t x)
{
    return (tsr_sobel_column){rows[0][x] + 2 * rows[1][x] + rows[2][x], rows[2][x] - rows[0][x]};
}

static inline void tsr_sobel_3_of_columns(tsr_sobel_column left, tsr_sobel_column middle,
                                          tsr_sobel_column right, int16_t *dx, int16_t *dy)
{
    *dx = (int16_t)(right.smoothed - left.smoothed);
    *dy = (int16_t)(left.derived + 2 * middle.derived + right.derived);
}

/* Sobel 3 is quickest in one pass. The larger sizes take two, of which the vertical comes first,
 * since it needs no pixels beyond a row's ends; the driver then pads its two results. */
typedef struct tsr_sobel_kernels {
    /* Gradient x comes from the columns x to x + 2 of three rows. */
    void (*both_3)(const uint8_t *const *rows, int16_t *dx, int16_t *dy, size_t count);

    /* Smooths and differentiates down the columns of 5 or 7 rows. */
    void (*vertical[2])(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                        size_t count);

    /* Differentiates `smoothed` into dx and smooths `derived` into dy, reading 2 or 3 values
     * beyond both ends. The results are int16_t for size 5, and int32_t for 7. */
    void (*horizontal[2])(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                          size_t count);
} tsr_sobel_kernels;

extern const tsr_sobel_kernels tsr_scalar_sobel;

#endif
