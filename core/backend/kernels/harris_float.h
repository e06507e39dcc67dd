#ifndef TARSIER_CORE_BACKEND_KERNELS_HARRIS_FLOAT_H
#define TARSIER_CORE_BACKEND_KERNELS_HARRIS_FLOAT_H

#include "core/backend/kernels/harris.h"

/* Float sums are multiplied by this, so that A * B stays finite for any 32-bit gradients. */
#define TSR_FLOAT_SUM_UNIT 0x1p-16f

/* Sums the columns of two blocks, one a row below the other, which share all products but one.
 * `rows` are block + 1 rows of dx, each with its dy `plane` items further on. `columns` gets six
 * planes: A, B and C of the upper block, then of the lower. */
typedef void (*tsr_sum_columns)(const void *const *rows, float *columns, size_t plane,
                                size_t count);

/* Scores for gradients whose sums can pass 32 bits. Gradients are converted to float and
 * multiplied; the products are added from the top row down, multiplied by TSR_FLOAT_SUM_UNIT, and
 * added from left to right. The arrays are for blocks 3, 5 and 7. */
typedef struct tsr_harris_float_kernels {
    tsr_sum_columns sum_s16[3];
    tsr_sum_columns sum_s32[3];

    /* Pixel x adds up columns x to x + block - 1 of the planes A, B and C. */
    void (*score[3])(const float *columns, size_t plane, const tsr_score_formula *formula,
                     float *scores, size_t count);
} tsr_harris_float_kernels;

extern const tsr_harris_float_kernels tsr_scalar_harris_float;

#endif
