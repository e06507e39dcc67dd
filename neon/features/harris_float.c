#include "core/backend/kernels/harris_float.h"
#include "core/backend/kernels/harris.h"
#include "core/backend/kernels/sobel.h"
#include "neon/features/harris_formula.h"

/* A vector of columns has six sums under way, and sixteen registers have room for one. */
enum {
    SUM_VECTORS = SIMD_REGISTERS / 16,
    SUM_STEP = SUM_VECTORS * SIMD_LANES_32,
    SCORE_STEP = 8
};

TSR_INLINE simd_f32xn load_gradients(const void *row, size_t x, size_t vector, bool is_s32)
{
    return simd_to_float_s32xn(
        is_s32 ? simd_load_s32xn((const int32_t *)row + x + vector * SIMD_LANES_32)
               : simd_load_s16_as_s32xn((const int16_t *)row + x, vector));
}

/* sums[0] are A, B and C of the upper block, which has the rows before `block`; sums[1] those of
 * the lower, which has the rows after 0. */
TSR_INLINE void add_products(simd_f32xn sums[2][3], simd_f32xn gx, simd_f32xn gy, size_t row,
                             size_t block)
{
    const simd_f32xn products[3] = {simd_square_f32xn(gx), simd_square_f32xn(gy),
                                    simd_mul_f32xn(gx, gy)};
    TSR_UNROLL
    for (size_t top = 0; top < 2; top++) {
        TSR_UNROLL
        for (size_t i = 0; i < 3; i++) {
            if (row == top)
                sums[top][i] = products[i];
            else if (row > top && row < top + block)
                sums[top][i] = simd_add_f32xn(sums[top][i], products[i]);
        }
    }
}

TSR_INLINE void sum_step(const void *const *rows, float *columns, size_t plane, size_t x,
                         size_t block, bool is_s32)
{
    simd_f32xn sums[SUM_VECTORS][2][3];
    TSR_UNROLL
    for (size_t row = 0; row <= block; row++) {
        TSR_UNROLL
        for (size_t vector = 0; vector < SUM_VECTORS; vector++)
            add_products(sums[vector], load_gradients(rows[row], x, vector, is_s32),
                         load_gradients(rows[row], plane + x, vector, is_s32), row, block);
    }
    const simd_f32xn unit = simd_dup_f32xn(TSR_FLOAT_SUM_UNIT);
    TSR_UNROLL
    for (size_t i = 0; i < 6; i++) {
        TSR_UNROLL
        for (size_t vector = 0; vector < SUM_VECTORS; vector++)
            simd_store_f32xn(columns + i * plane + x + vector * SIMD_LANES_32,
                             simd_mul_f32xn(sums[vector][i / 3][i % 3], unit));
    }
}

TSR_INLINE void sum_columns(const void *const *rows, float *columns, size_t plane, size_t count,
                            int32_t block, bool is_s32)
{
    if (count < SUM_STEP) {
        const tsr_harris_float_kernels *scalar = &tsr_scalar_harris_float;
        (is_s32 ? scalar->sum_s32 : scalar->sum_s16)[tsr_index_of_size(block)](rows, columns, plane,
                                                                               count);
        return;
    }
    /* A copy that the stores cannot alias, so that the pointers stay in registers. */
    const void *own_rows[TSR_MAX_BLOCK + 1];
    TSR_UNROLL
    for (int32_t i = 0; i <= block; i++)
        own_rows[i] = rows[i];
    NEON_COVER(x, count, SUM_STEP, sum_step(own_rows, columns, plane, x, (size_t)block, is_s32));
}

TSR_INLINE simd_f32xn row_sum(const float *columns, int32_t block)
{
    simd_f32xn sum = simd_load_f32xn(columns);
    TSR_UNROLL
    for (int32_t i = 1; i < block; i++)
        sum = simd_add_f32xn(sum, simd_load_f32xn(columns + i));
    return sum;
}

TSR_INLINE void score_step(const float *columns, size_t plane, neon_formula formula, float *scores,
                           int32_t block)
{
    simd_f32xn result[2];
    SIMD_FOR_EACH_PART_OF_8 (part)
        result[part] = neon_score_of_sums(row_sum(columns + 4 * part, block),
                                          row_sum(columns + plane + 4 * part, block),
                                          row_sum(columns + 2 * plane + 4 * part, block), formula);
    SIMD_FOR_EACH_PART_OF_8 (part)
        simd_store_f32xn(scores + 4 * part, result[part]);
}

TSR_INLINE void score_row(const float *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count, int32_t block)
{
    const neon_formula lanes = neon_spread_formula(formula, formula->shi_tomasi);
    if (count < SCORE_STEP)
        tsr_scalar_harris_float.score[tsr_index_of_size(block)](columns, plane, formula, scores,
                                                                count);
    else
        NEON_COVER(x, count, SCORE_STEP, score_step(columns + x, plane, lanes, scores + x, block));
}

static void sum_s16_3(const void *const *rows, float *columns, size_t plane, size_t count)
{
    sum_columns(rows, columns, plane, count, 3, false);
}

static void sum_s16_5(const void *const *rows, float *columns, size_t plane, size_t count)
{
    sum_columns(rows, columns, plane, count, 5, false);
}

static void sum_s16_7(const void *const *rows, float *columns, size_t plane, size_t count)
{
    sum_columns(rows, columns, plane, count, 7, false);
}

static void sum_s32_3(const void *const *rows, float *columns, size_t plane, size_t count)
{
    sum_columns(rows, columns, plane, count, 3, true);
}

static void sum_s32_5(const void *const *rows, float *columns, size_t plane, size_t count)
{
    sum_columns(rows, columns, plane, count, 5, true);
}

static void sum_s32_7(const void *const *rows, float *columns, size_t plane, size_t count)
{
    sum_columns(rows, columns, plane, count, 7, true);
}

static void score_3(const float *columns, size_t plane, const tsr_score_formula *formula,
                    float *scores, size_t count)
{
    score_row(columns, plane, formula, scores, count, 3);
}

static void score_5(const float *columns, size_t plane, const tsr_score_formula *formula,
                    float *scores, size_t count)
{
    score_row(columns, plane, formula, scores, count, 5);
}

static void score_7(const float *columns, size_t plane, const tsr_score_formula *formula,
                    float *scores, size_t count)
{
    score_row(columns, plane, formula, scores, count, 7);
}

const tsr_harris_float_kernels NEON_GROUP(harris_float) = {
    .sum_s16 = {sum_s16_3, sum_s16_5, sum_s16_7},
    .sum_s32 = {sum_s32_3, sum_s32_5, sum_s32_7},
    .score = {score_3, score_5, score_7},
};
