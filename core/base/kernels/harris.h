#ifndef TARSIER_CORE_BASE_KERNELS_HARRIS_H
#define TARSIER_CORE_BASE_KERNELS_HARRIS_H

#include <tarsier/status.h>

#define TSR_MAX_BLOCK 7

/* Float sums are multiplied by this, so that A * B stays finite for any 32-bit gradients. */
#define TSR_FLOAT_SUM_UNIT 0x1p-16f

/* How the block's sums A, B and C become a score, in floats and in exactly this order:
 *   Harris       ((A*B - C*C) - k * ((A+B) * (A+B))) * scale
 *   Shi-Tomasi   ((A+B) - sqrt((A-B) * (A-B) + (C+C) * (C+C))) * scale
 * with a correctly rounded square root. */
typedef struct tsr_score_formula {
    bool shi_tomasi;
    float k, scale;
} tsr_score_formula;

typedef struct tsr_gradient_row {
    const void *dx, *dy;
} tsr_gradient_row;

/* The sums down each column of a block come first, then those along the row. Column sums lie in
 * planes that are `plane` items apart, and pixel x adds up columns x to x + block - 1.
 *
 * Exact sums serve Sobel 3, where 49 * 1020^2 fits 32 bits. Being exact, they can slide from row to
 * row and be regrouped: even and odd columns have planes of their own (A even, A odd, B even, ...),
 * so two neighbouring pixels share all but one of their additions.
 *
 * Float sums serve all else, with the planes A, B and C. Gradients are converted to float and
 * multiplied; the products are added from the top row down, multiplied by TSR_FLOAT_SUM_UNIT, and
 * added from left to right. */
typedef struct tsr_harris_kernels {
    /* Adds the products of one int16_t row and takes off those of another, for 2 * count columns.
     */
    void (*slide_exact)(tsr_gradient_row entering, tsr_gradient_row leaving, int32_t *columns,
                        size_t plane, size_t count);

    /* For blocks 3, 5 and 7. */
    void (*score_exact[3])(const int32_t *columns, size_t plane, const tsr_score_formula *formula,
                           float *scores, size_t count);

    /* Sums `block` rows of int16_t, or of int32_t. */
    void (*sum_s16)(const tsr_gradient_row *rows, int32_t block, float *columns, size_t plane,
                    size_t count);
    void (*sum_s32)(const tsr_gradient_row *rows, int32_t block, float *columns, size_t plane,
                    size_t count);

    /* For blocks 3, 5 and 7. */
    void (*score_float[3])(const float *columns, size_t plane, const tsr_score_formula *formula,
                           float *scores, size_t count);

    /* Sets the scores that are not above `threshold` to 0. */
    void (*drop_weak)(float *scores, float threshold, size_t count);
} tsr_harris_kernels;

#endif
