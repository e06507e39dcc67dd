#include "neon/peaks.h"

/* Scores are compared by their bits, as signed integers. That orders the positive ones rightly and
 * puts all others below them, and integer comparisons are the quicker ones on every CPU. */

enum {
    STEP = NEON_PEAK_STEP,
    VECTORS = STEP / 4,
    BEST_STEP = 2 * STEP
};

TSR_INLINE int32x4_t load_scores(const float *scores)
{
    return vreinterpretq_s32_f32(vld1q_f32(scores));
}

TSR_INLINE int32x4_t max_of_4(int32x4_t a, int32x4_t b, int32x4_t c, int32x4_t d)
{
    return vmaxq_s32(vmaxq_s32(a, b), vmaxq_s32(c, d));
}

TSR_INLINE int32x4_t max_of_step(const float *scores)
{
    return max_of_4(load_scores(scores), load_scores(scores + 4), load_scores(scores + 8),
                    load_scores(scores + 12));
}

TSR_INLINE int32x4_t masked_max_of_step(const float *scores, const uint8_t *mask)
{
    const uint8x16_t ignored = vceqq_u8(vld1q_u8(mask), vdupq_n_u8(0));
    int32x4_t allowed[VECTORS];
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        allowed[i] = vbicq_s32(
            load_scores(scores + 4 * i),
            simd_widen_s16(vreinterpretq_s16_u8(simd_zip_u8(ignored, ignored, i / 2)), i % 2));
    return max_of_4(allowed[0], allowed[1], allowed[2], allowed[3]);
}

static float best(const float *scores, const uint8_t *mask, size_t count)
{
    if (count < BEST_STEP)
        return tsr_scalar_corners.best(scores, mask, count);
    int32x4_t largest = vdupq_n_s32(0);
    if (mask)
        NEON_COVER(x, count, STEP,
                   largest = vmaxq_s32(largest, masked_max_of_step(scores + x, mask + x)));
    else
        NEON_COVER(x, count, BEST_STEP,
                   largest = vmaxq_s32(largest, vmaxq_s32(max_of_step(scores + x),
                                                          max_of_step(scores + x + STEP))));
    largest = vmaxq_s32(largest, vextq_s32(largest, largest, 2));
    largest = vmaxq_s32(largest, vextq_s32(largest, largest, 1));
    return vgetq_lane_f32(vreinterpretq_f32_s32(largest), 0);
}

TSR_INLINE uint32x4_t peak_lanes(const float *above, const float *row, const float *below,
                                 int32x4_t threshold)
{
    const int32x4_t earlier = max_of_4(load_scores(above - 1), load_scores(above),
                                       load_scores(above + 1), load_scores(row - 1));
    const int32x4_t later = max_of_4(load_scores(row + 1), load_scores(below - 1),
                                     load_scores(below), load_scores(below + 1));
    const int32x4_t score = load_scores(row);
    return vbicq_u32(vcgtq_s32(score, vmaxq_s32(earlier, threshold)), vcgtq_s32(later, score));
}

typedef struct peak_rows {
    const float *above, *row, *below;
    int32x4_t threshold;
} peak_rows;

/* Most steps end at the threshold. */
static inline uint32_t peak_bits(const void *argument, size_t x)
{
    const peak_rows *rows = argument;
    if (!simd_any_lane(
            vreinterpretq_u8_u32(vcgtq_s32(max_of_step(rows->row + x), rows->threshold))))
        return 0;
    uint32x4_t lanes[VECTORS];
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        lanes[i] = peak_lanes(rows->above + x + 4 * i, rows->row + x + 4 * i,
                              rows->below + x + 4 * i, rows->threshold);
    return simd_mask_to_bits(simd_join_masks_u16(simd_join_masks_u32(lanes[0], lanes[1]),
                                                 simd_join_masks_u32(lanes[2], lanes[3])));
}

static size_t peaks(const float *above, const float *row, const float *below, float threshold,
                    uint16_t *columns, size_t count)
{
    if (count < NEON_PEAK_STEP)
        return tsr_scalar_corners.peaks(above, row, below, threshold, columns, count);
    const peak_rows rows = {above, row, below, vreinterpretq_s32_f32(vdupq_n_f32(threshold))};
    return neon_list_peaks(peak_bits, &rows, columns, count);
}

const tsr_corners_kernels NEON_GROUP(corners) = {.best = best, .peaks = peaks};
