/* The blurs of TSR_GRAY16. All sums are exact. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_BLUR_DEEP_H
#define TARSIER_CORE_BACKEND_KERNELS_BLUR_DEEP_H

#include <tarsier/blur.h>

/* Weights that add up to 2^this keep the sums of both passes within 32 bits. */
#define TSR_DEEP_NARROW_BITS 8

/* Finer ones split the first pass's sums into this many low bits and the rest. */
#define TSR_DEEP_LOW_BITS 16

typedef struct tsr_deep_taps {
    uint32_t weights[TSR_MAX_GAUSSIAN_SIDE / 2 + 1]; /* by the distance from the centre */
    int32_t radius;
    int32_t bits; /* a whole side adds up to 2^bits: TSR_DEEP_NARROW_BITS to 23 */
} tsr_deep_taps;

/* A row of sums down the columns. With narrow weights `low` holds them whole. */
typedef struct tsr_deep_sums {
    uint32_t *low, *high;
} tsr_deep_sums;

/* The rounded mean is (sum + offset) * multiplier >> shift, and the first sum fits in 32 bits. */
typedef struct tsr_deep_divisor {
    uint32_t offset, multiplier;
    int32_t shift; /* at least 32 */
} tsr_deep_divisor;

/* Rows of `width` weights in units of 2^-shift, whose magnitudes add up to less than 2^14 wholes.
 */
typedef struct tsr_deep_matrix {
    const int64_t *weights;
    int32_t width, height;
    int32_t shift; /* 1 to 31 */
} tsr_deep_matrix;

typedef struct tsr_blur_deep_kernels {
    /* `rows` points to the middle one of 2 * radius + 1. */
    void (*weigh_rows)(const tsr_deep_taps *taps, const uint16_t *const *rows, tsr_deep_sums sums,
                       size_t count);

    /* Reads `radius` sums beyond both ends, and rounds half up. */
    void (*weigh_columns)(const tsr_deep_taps *taps, tsr_deep_sums sums, uint16_t *result,
                          size_t count);

    /* Moves the box's sums down the columns by one row. */
    void (*slide)(const uint16_t *entering, const uint16_t *leaving, uint32_t *sums, size_t count);

    /* totals[x] is the sum of sums[0 .. x], which may wrap. */
    void (*accumulate)(const uint32_t *sums, uint32_t *totals, size_t count);

    /* The mean of each box, whose sum is totals[x + side] - totals[x]. */
    void (*divide)(const tsr_deep_divisor *divisor, const uint32_t *totals, size_t side,
                   uint16_t *result, size_t count);

    /* Weighs the pixels from rows[0][x] to the right and down, rounds half up and clamps. */
    void (*convolve)(const tsr_deep_matrix *matrix, const uint16_t *const *rows, uint16_t *result,
                     size_t count);
} tsr_blur_deep_kernels;

extern const tsr_blur_deep_kernels tsr_scalar_blur_deep;

#endif
