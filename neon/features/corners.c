#include "core/backend/kernels/corners.h"
#include "neon/features/peaks.h"

#include <string.h>

/* Scores are compared by their bits, as signed integers. That orders the positive ones rightly and
 * puts all others below them, and integer comparisons are the quicker ones on every CPU. */

enum {
    STEP = NEON_PEAK_STEP,
    VECTORS = STEP / SIMD_LANES_32,
    BEST_STEP = 2 * STEP
};

TSR_INLINE simd_s32xn load_scores(const float *scores)
{
    return (simd_s32xn)simd_load_f32xn(scores);
}

TSR_INLINE simd_s32xn max_of_2(simd_s32xn a, simd_s32xn b)
{
    return (simd_s32xn)simd_min_or_max_u8xn((simd_u8xn)a, (simd_u8xn)b, SIMD_S32, true);
}

TSR_INLINE simd_s32xn max_of_4(simd_s32xn a, simd_s32xn b, simd_s32xn c, simd_s32xn d)
{
    return max_of_2(max_of_2(a, b), max_of_2(c, d));
}

/* Scores that a mask, which may be NULL, leaves out count as 0. */
TSR_INLINE simd_s32xn max_of_step(const float *scores, const uint8_t *mask)
{
    simd_s32xn allowed[4];
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        allowed[i] = load_scores(scores + i * SIMD_LANES_32);
        if (mask)
            allowed[i] &= ~(simd_s32xn)simd_load_is_zero_u8xn(mask, sizeof(float), i);
    }
    return VECTORS == 2 ? max_of_2(allowed[0], allowed[1])
                        : max_of_4(allowed[0], allowed[1], allowed[2], allowed[3]);
}

static float best(const float *scores, const uint8_t *mask, size_t count)
{
    if (count < BEST_STEP)
        return tsr_scalar_corners.best(scores, mask, count);
    simd_s32xn largest = {0};
    if (mask)
        NEON_COVER(x, count, STEP, largest = max_of_2(largest, max_of_step(scores + x, mask + x)));
    else
        NEON_COVER(x, count, BEST_STEP,
                   largest = max_of_2(largest, max_of_2(max_of_step(scores + x, NULL),
                                                        max_of_step(scores + x + STEP, NULL))));
    const int32_t bits = simd_reduce_min_or_max_u8xn((simd_u8xn)largest, SIMD_S32, true);
    float score;
    memcpy(&score, &bits, sizeof score);
    return score;
}

TSR_INLINE simd_s32xn peak_lanes(const float *above, const float *row, const float *below,
                                 simd_s32xn threshold)
{
    const simd_s32xn earlier = max_of_4(load_scores(above - 1), load_scores(above),
                                        load_scores(above + 1), load_scores(row - 1));
    const simd_s32xn later = max_of_4(load_scores(row + 1), load_scores(below - 1),
                                      load_scores(below), load_scores(below + 1));
    const simd_s32xn score = load_scores(row);
    return (score > max_of_2(earlier, threshold)) & (score >= later);
}

typedef struct peak_rows {
    const float *above, *row, *below;
    simd_s32xn threshold;
} peak_rows;

/* Most steps end at the threshold. */
static inline uint32_t peak_bits(const void *argument, size_t x)
{
    const peak_rows *rows = argument;
    if (!simd_any_s32xn(max_of_step(rows->row + x, NULL) > rows->threshold))
        return 0;
    simd_s32xn lanes[VECTORS];
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        const size_t at = x + i * SIMD_LANES_32;
        lanes[i] = peak_lanes(rows->above + at, rows->row + at, rows->below + at, rows->threshold);
    }
    return simd_movemask16_s32xn(lanes);
}

static size_t peaks(const float *above, const float *row, const float *below, float threshold,
                    uint16_t *columns, size_t count)
{
    if (count < NEON_PEAK_STEP)
        return tsr_scalar_corners.peaks(above, row, below, threshold, columns, count);
    const peak_rows rows = {above, row, below, (simd_s32xn)simd_dup_f32xn(threshold)};
    return neon_list_peaks(peak_bits, &rows, columns, count);
}

const tsr_corners_kernels NEON_GROUP(corners) = {.best = best, .peaks = peaks};
