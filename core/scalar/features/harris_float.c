#include "core/backend/kernels/harris_float.h"
#include "core/backend/kernels/harris.h"
#include "core/scalar/features/harris_formula.h"

static inline float gradient_at(const void *row, size_t x, bool is_s32)
{
    return is_s32 ? (float)((const int32_t *)row)[x] : (float)((const int16_t *)row)[x];
}

TSR_INLINE void sum_block(const void *const *rows, float *columns, size_t plane, size_t count,
                          size_t block, bool is_s32)
{
    for (size_t x = 0; x < count; x++) {
        /* Adding to -0 changes nothing, not even the sign of a 0. */
        float a = -0.0f;
        float b = -0.0f;
        float c = -0.0f;
        for (size_t i = 0; i < block; i++) {
            const float gx = gradient_at(rows[i], x, is_s32);
            const float gy = gradient_at(rows[i], plane + x, is_s32);
            a += gx * gx;
            b += gy * gy;
            c += gx * gy;
        }
        columns[x] = a * TSR_FLOAT_SUM_UNIT;
        columns[plane + x] = b * TSR_FLOAT_SUM_UNIT;
        columns[2 * plane + x] = c * TSR_FLOAT_SUM_UNIT;
    }
}

static void sum_columns(const void *const *rows, float *columns, size_t plane, size_t count,
                        size_t block, bool is_s32)
{
    sum_block(rows, columns, plane, count, block, is_s32);
    sum_block(rows + 1, columns + 3 * plane, plane, count, block, is_s32);
}

static inline float row_sum(const float *columns, size_t block)
{
    float sum = columns[0];
    for (size_t i = 1; i < block; i++)
        sum += columns[i];
    return sum;
}

static inline void score_row(const float *columns, size_t plane, const tsr_score_formula *formula,
                             float *scores, size_t count, size_t block)
{
    for (size_t x = 0; x < count; x++)
        scores[x] =
            tsr_score_of_sums(row_sum(columns + x, block), row_sum(columns + plane + x, block),
                              row_sum(columns + 2 * plane + x, block), formula);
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

const tsr_harris_float_kernels tsr_scalar_harris_float = {
    .sum_s16 = {sum_s16_3, sum_s16_5, sum_s16_7},
    .sum_s32 = {sum_s32_3, sum_s32_5, sum_s32_7},
    .score = {score_3, score_5, score_7},
};
