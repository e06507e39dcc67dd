#include "core/backend/kernels/harris.h"
#include "core/scalar/features/harris_formula.h"

TSR_INLINE float block_sum(const tsr_exact_row *row, size_t index, const int16_t *u,
                           const int16_t *v, size_t block)
{
    uint32_t total = row->previous[index];
    for (size_t i = 0; i < block; i++)
        total += (uint32_t)(u[i] * v[i]);
    const int32_t sum = (int32_t)(total - row->oldest[index]);
    row->oldest[index] = total;
    return (float)sum;
}

TSR_INLINE void score_row(const tsr_exact_row *row, const tsr_score_formula *formula, float *scores,
                          size_t count, size_t block)
{
    for (size_t x = 0; x < count; x++) {
        const float a = block_sum(row, x, row->dx + x, row->dx + x, block);
        const float b = block_sum(row, count + x, row->dy + x, row->dy + x, block);
        const float c = block_sum(row, 2 * count + x, row->dx + x, row->dy + x, block);
        scores[x] = tsr_score_of_sums(a, b, c, formula);
    }
}

static void score_3(const tsr_exact_row *row, const tsr_score_formula *formula, float *scores,
                    size_t count)
{
    score_row(row, formula, scores, count, 3);
}

static void score_5(const tsr_exact_row *row, const tsr_score_formula *formula, float *scores,
                    size_t count)
{
    score_row(row, formula, scores, count, 5);
}

static void score_7(const tsr_exact_row *row, const tsr_score_formula *formula, float *scores,
                    size_t count)
{
    score_row(row, formula, scores, count, 7);
}

static void drop_weak(float *scores, float threshold, size_t count)
{
    for (size_t x = 0; x < count; x++)
        scores[x] = scores[x] > threshold ? scores[x] : 0;
}

const tsr_harris_kernels tsr_scalar_harris = {
    .score = {score_3, score_5, score_7},
    .drop_weak = drop_weak,
};
