#include "core/scalar/scalar.h"

#include <math.h>

static inline float score(float a, float b, float c, const tsr_score_formula *formula)
{
    const float trace = a + b;
    if (formula->shi_tomasi)
        return (trace - sqrtf((a - b) * (a - b) + (c + c) * (c + c))) * formula->scale;
    return ((a * b - c * c) - formula->k * (trace * trace)) * formula->scale;
}

static void slide_exact(tsr_gradient_row entering, tsr_gradient_row leaving, int32_t *columns,
                        size_t plane, size_t count)
{
    for (size_t x = 0; x < 2 * count; x++) {
        const int32_t new_x = ((const int16_t *)entering.dx)[x];
        const int32_t new_y = ((const int16_t *)entering.dy)[x];
        const int32_t old_x = ((const int16_t *)leaving.dx)[x];
        const int32_t old_y = ((const int16_t *)leaving.dy)[x];
        int32_t *column = columns + x % 2 * plane + x / 2;
        column[0] += new_x * new_x - old_x * old_x;
        column[2 * plane] += new_y * new_y - old_y * old_y;
        column[4 * plane] += new_x * new_y - old_x * old_y;
    }
}

static inline float exact_sum(const int32_t *columns, size_t plane, size_t first, size_t block)
{
    int32_t sum = 0;
    for (size_t x = first; x < first + block; x++)
        sum += columns[x % 2 * plane + x / 2];
    return (float)sum;
}

static inline void score_exact(const int32_t *columns, size_t plane,
                               const tsr_score_formula *formula, float *scores, size_t count,
                               size_t block)
{
    for (size_t x = 0; x < count; x++)
        scores[x] = score(exact_sum(columns, plane, x, block),
                          exact_sum(columns + 2 * plane, plane, x, block),
                          exact_sum(columns + 4 * plane, plane, x, block), formula);
}

static inline float gradient_at(const void *row, size_t x, bool is_s32)
{
    return is_s32 ? (float)((const int32_t *)row)[x] : (float)((const int16_t *)row)[x];
}

TSR_INLINE void sum_floats(const tsr_gradient_row *rows, int32_t block, float *columns,
                           size_t plane, size_t count, bool is_s32)
{
    for (size_t x = 0; x < count; x++) {
        float a = 0;
        float b = 0;
        float c = 0;
        for (int32_t i = 0; i < block; i++) {
            const float gx = gradient_at(rows[i].dx, x, is_s32);
            const float gy = gradient_at(rows[i].dy, x, is_s32);
            a += gx * gx;
            b += gy * gy;
            c += gx * gy;
        }
        columns[x] = a * TSR_FLOAT_SUM_UNIT;
        columns[plane + x] = b * TSR_FLOAT_SUM_UNIT;
        columns[2 * plane + x] = c * TSR_FLOAT_SUM_UNIT;
    }
}

static inline float float_sum(const float *columns, size_t block)
{
    float sum = columns[0];
    for (size_t i = 1; i < block; i++)
        sum += columns[i];
    return sum;
}

static inline void score_float(const float *columns, size_t plane, const tsr_score_formula *formula,
                               float *scores, size_t count, size_t block)
{
    for (size_t x = 0; x < count; x++)
        scores[x] = score(float_sum(columns + x, block), float_sum(columns + plane + x, block),
                          float_sum(columns + 2 * plane + x, block), formula);
}

static void drop_weak(float *scores, float threshold, size_t count)
{
    for (size_t x = 0; x < count; x++)
        scores[x] = scores[x] > threshold ? scores[x] : 0;
}

static void score_exact_3(const int32_t *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_exact(columns, plane, formula, scores, count, 3);
}

static void score_exact_5(const int32_t *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_exact(columns, plane, formula, scores, count, 5);
}

static void score_exact_7(const int32_t *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_exact(columns, plane, formula, scores, count, 7);
}

static void score_float_3(const float *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_float(columns, plane, formula, scores, count, 3);
}

static void score_float_5(const float *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_float(columns, plane, formula, scores, count, 5);
}

static void score_float_7(const float *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_float(columns, plane, formula, scores, count, 7);
}

static void sum_s16(const tsr_gradient_row *rows, int32_t block, float *columns, size_t plane,
                    size_t count)
{
    sum_floats(rows, block, columns, plane, count, false);
}

static void sum_s32(const tsr_gradient_row *rows, int32_t block, float *columns, size_t plane,
                    size_t count)
{
    sum_floats(rows, block, columns, plane, count, true);
}

const tsr_harris_kernels tsr_scalar_harris = {
    .slide_exact = slide_exact,
    .score_exact = {score_exact_3, score_exact_5, score_exact_7},
    .sum_s16 = sum_s16,
    .sum_s32 = sum_s32,
    .score_float = {score_float_3, score_float_5, score_float_7},
    .drop_weak = drop_weak,
};
