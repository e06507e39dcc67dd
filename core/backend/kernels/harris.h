#ifndef TARSIER_CORE_BACKEND_KERNELS_HARRIS_H
#define TARSIER_CORE_BACKEND_KERNELS_HARRIS_H

#include <tarsier/status.h>

#define TSR_MAX_BLOCK 7

/* How the block's sums A, B and C become a score, in floats and in exactly this order:
 *   Harris       ((A*B - C*C) - k * ((A+B) * (A+B))) * scale
 *   Shi-Tomasi   ((A+B) - sqrt((A-B) * (A-B) + (C+C) * (C+C))) * scale
 * with a correctly rounded square root. */
typedef struct tsr_score_formula {
    bool shi_tomasi;
    float k, scale;
} tsr_score_formula;

/* A row of totals has room for whole groups of this many pixels. */
#define TSR_TOTALS_GROUP 16

/* Exact sums serve Sobel 3, where 49 * 1020^2 fits 32 bits; harris_float.h serves all else.
 *
 * Each row's products are summed along the row, pixel x taking columns x to x + block - 1, and
 * added to totals that run down the image and may wrap. A block's sum is what its totals have
 * gained in the last `block` rows.
 *
 * A row of totals holds three for each pixel, in an order that is the kernel's own. It starts as
 * zeros, and serves one count. */
typedef struct tsr_exact_row {
    const int16_t *dx, *dy;   /* the block's lowest row */
    const uint32_t *previous; /* the totals of one row ago */
    uint32_t *oldest;         /* those of `block` rows ago, which the new ones replace */
} tsr_exact_row;

static inline size_t tsr_totals_in_row(size_t count)
{
    return (count + TSR_TOTALS_GROUP - 1) / TSR_TOTALS_GROUP * TSR_TOTALS_GROUP * 3;
}

typedef struct tsr_harris_kernels {
    /* For blocks 3, 5 and 7. */
    void (*score[3])(const tsr_exact_row *row, const tsr_score_formula *formula, float *scores,
                     size_t count);

    /* Sets the scores that are not above `threshold` to 0. */
    void (*drop_weak)(float *scores, float threshold, size_t count);
} tsr_harris_kernels;

extern const tsr_harris_kernels tsr_scalar_harris;

#endif
