#include "core/backend/kernels/harris.h"
#include "core/backend/kernels/sobel.h"
#include "neon/features/harris_formula.h"
#include "neon/features/harris_simd.h"

/* A step takes eight even and eight odd pixels. Eight values are two parts of four lanes, or with
 * AVX2 a single part. */
enum {
    STEP = TSR_TOTALS_GROUP,
    WEAK_STEP = 8
};

/* Each step has totals of its own, which lie in the order of their use. So the last step can
 * overlap the one before, although totals are replaced in place. */
typedef struct totals_cursor {
    const uint32_t *previous, *oldest;
    uint32_t *newest;
} totals_cursor;

TSR_INLINE simd_u32xn next_totals(const uint32_t **from)
{
    const simd_s32xn totals = simd_load_s32xn((const int32_t *)*from);
    SIMD_PASS_VECTOR(*from);
    return (simd_u32xn)totals;
}

typedef struct by_parity {
    simd_f32xn of[2];
} by_parity;

/* The block sums of u * v. The blocks of an even pixel and of the odd one after it differ only in
 * their outer columns. */
TSR_INLINE by_parity block_sums(const simd_taps *u, const simd_taps *v, totals_cursor *totals,
                                size_t part, size_t block)
{
    const simd_u32xn shared = simd_dot_inner_taps(u, v, block - 1, part);
    by_parity sums;
    simd_u32xn total[2];
    SIMD_FOR_EACH_HALF (parity) {
        total[parity] =
            simd_mla_tap(next_totals(&totals->previous) + shared, u, v, parity * block, part);
        sums.of[parity] =
            simd_to_float_s32xn((simd_s32xn)(total[parity] - next_totals(&totals->oldest)));
    }
    SIMD_FOR_EACH_HALF (parity) {
        simd_store_s32xn((int32_t *)totals->newest, (simd_s32xn)total[parity]);
        SIMD_PASS_VECTOR(totals->newest);
    }
    return sums;
}

TSR_INLINE void score_step(const int16_t *dx, const int16_t *dy, totals_cursor *totals,
                           neon_formula formula, float *scores, size_t block)
{
    simd_taps gx;
    simd_taps gy;
    simd_prefetch_for_store(scores);
    SIMD_FOR_EACH_PART_OF_8 (part) {
        simd_load_taps(dx, block + 1, part, &gx);
        simd_load_taps(dy, block + 1, part, &gy);
        const by_parity a = block_sums(&gx, &gx, totals, part, block);
        const by_parity b = block_sums(&gy, &gy, totals, part, block);
        const by_parity c = block_sums(&gx, &gy, totals, part, block);
        simd_store2_f32xn(scores + 8 * part, neon_score_of_sums(a.of[0], b.of[0], c.of[0], formula),
                          neon_score_of_sums(a.of[1], b.of[1], c.of[1], formula));
    }
}

TSR_INLINE void score_steps(tsr_exact_row row, neon_formula formula, float *scores, size_t count,
                            size_t block)
{
    totals_cursor totals = {row.previous, row.oldest, row.oldest};
    NEON_COVER(x, count, STEP,
               score_step(row.dx + x, row.dy + x, &totals, formula, scores + x, block));
}

TSR_INLINE void score_row(const tsr_exact_row *row, const tsr_score_formula *formula, float *scores,
                          size_t count, int32_t block)
{
    if (count < STEP)
        tsr_scalar_harris.score[tsr_index_of_size(block)](row, formula, scores, count);
    else if (formula->shi_tomasi)
        score_steps(*row, neon_spread_formula(formula, true), scores, count, (size_t)block);
    else
        score_steps(*row, neon_spread_formula(formula, false), scores, count, (size_t)block);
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

/* Steps may overlap although they work in place, since a second pass changes nothing. */
TSR_INLINE void drop_weak_step(float *scores, float32x4_t threshold)
{
    SIMD_FOR_EACH_HALF (half) {
        const float32x4_t values = vld1q_f32(scores + 4 * half);
        const uint32x4_t kept =
            vandq_u32(vreinterpretq_u32_f32(values), vcgtq_f32(values, threshold));
        vst1q_f32(scores + 4 * half, vreinterpretq_f32_u32(kept));
    }
}

static void drop_weak(float *scores, float threshold, size_t count)
{
    if (count < WEAK_STEP)
        tsr_scalar_harris.drop_weak(scores, threshold, count);
    else
        NEON_COVER(x, count, WEAK_STEP, drop_weak_step(scores + x, vdupq_n_f32(threshold)));
}

const tsr_harris_kernels NEON_GROUP(harris) = {
    .score = {score_3, score_5, score_7},
    .drop_weak = drop_weak,
};
