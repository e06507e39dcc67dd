#include "neon/peaks.h"

enum {
    STEP = 16,
    PAIRS = TSR_FAST_CIRCLE / 2
};

TSR_INLINE uint8x16_t extreme(uint8x16_t a, uint8x16_t b, bool brighter)
{
    return brighter ? vmaxq_u8(a, b) : vminq_u8(a, b);
}

/* The level that all of the best arc reach: the brightest of the arcs' darkest pixels, or the
 * reverse. Runs of 2, 4 and 8 pixels are built from each other, and each run of 8 serves two arcs,
 * so this takes 47 operations where the definition takes 143. */
TSR_INLINE uint8x16_t best_arc(const uint8x16_t *circle, bool brighter)
{
    uint8x16_t twos[PAIRS];
    uint8x16_t fours[PAIRS];
    TSR_UNROLL
    for (size_t i = 0; i < PAIRS; i++)
        twos[i] = extreme(circle[2 * i + 1], circle[(2 * i + 2) % TSR_FAST_CIRCLE], !brighter);
    TSR_UNROLL
    for (size_t i = 0; i < PAIRS; i++)
        fours[i] = extreme(twos[i], twos[(i + 1) % PAIRS], !brighter);
    uint8x16_t best = circle[0];
    TSR_UNROLL
    for (size_t i = 0; i < PAIRS; i++) {
        const uint8x16_t eight = extreme(fours[i], fours[(i + 2) % PAIRS], !brighter);
        const uint8x16_t ninth =
            extreme(circle[2 * i], circle[(2 * i + TSR_FAST_ARC) % TSR_FAST_CIRCLE], brighter);
        const uint8x16_t arc = extreme(eight, ninth, !brighter);
        best = i == 0 ? arc : extreme(best, arc, brighter);
    }
    return best;
}

TSR_INLINE uint8x16_t contrast(uint8x16_t middle, uint8x16_t bright_level, uint8x16_t dark_level)
{
    return vmaxq_u8(vqsubq_u8(bright_level, middle), vqsubq_u8(middle, dark_level));
}

/* Every arc holds the top or the bottom pixel, and the left or the right. */
TSR_INLINE bool any_may_pass(const uint8_t *pixels, ptrdiff_t stride, uint8x16_t threshold)
{
    const uint8x16_t top = vld1q_u8(pixels - TSR_FAST_RADIUS * stride);
    const uint8x16_t bottom = vld1q_u8(pixels + TSR_FAST_RADIUS * stride);
    const uint8x16_t left = vld1q_u8(pixels - TSR_FAST_RADIUS);
    const uint8x16_t right = vld1q_u8(pixels + TSR_FAST_RADIUS);
    const uint8x16_t most =
        contrast(vld1q_u8(pixels), vminq_u8(vmaxq_u8(top, bottom), vmaxq_u8(left, right)),
                 vmaxq_u8(vminq_u8(top, bottom), vminq_u8(left, right)));
    return simd_any_lane(vcgtq_u8(most, threshold));
}

TSR_INLINE uint8x16_t score_step(const uint8_t *pixels, ptrdiff_t stride, uint8x16_t threshold)
{
    if (!any_may_pass(pixels, stride, threshold))
        return vdupq_n_u8(0);
    uint8x16_t circle[TSR_FAST_CIRCLE];
    TSR_UNROLL
    for (size_t i = 0; i < TSR_FAST_CIRCLE; i++)
        circle[i] = vld1q_u8(pixels + tsr_fast_offset(i, stride));
    const uint8x16_t found =
        contrast(vld1q_u8(pixels), best_arc(circle, true), best_arc(circle, false));
    const uint8x16_t passes = vcgtq_u8(found, threshold);
    /* A lane that passes is all ones, so adding it takes off 1. */
    return vandq_u8(vaddq_u8(found, passes), passes);
}

static void score(const uint8_t *row, ptrdiff_t stride, uint8_t threshold, uint8_t *scores,
                  size_t count)
{
    if (count < STEP)
        tsr_scalar_fast.score(row, stride, threshold, scores, count);
    else
        NEON_COVER(x, count, STEP,
                   vst1q_u8(scores + x, score_step(row + x, stride, vdupq_n_u8(threshold))));
}

TSR_INLINE uint8x16_t max_of_sides(const uint8_t *middle)
{
    return vmaxq_u8(vld1q_u8(middle - 1), vld1q_u8(middle + 1));
}

static inline uint32_t peak_bits(const void *argument, size_t x)
{
    const uint8_t *const *rows = argument;
    const uint8x16_t above = vmaxq_u8(max_of_sides(rows[0] + x), vld1q_u8(rows[0] + x));
    const uint8x16_t below = vmaxq_u8(max_of_sides(rows[2] + x), vld1q_u8(rows[2] + x));
    const uint8x16_t around = vmaxq_u8(vmaxq_u8(above, below), max_of_sides(rows[1] + x));
    return simd_mask_to_bits(vcgtq_u8(vld1q_u8(rows[1] + x), around));
}

static size_t peaks(const uint8_t *above, const uint8_t *row, const uint8_t *below,
                    uint16_t *columns, size_t count)
{
    if (count < NEON_PEAK_STEP)
        return tsr_scalar_fast.peaks(above, row, below, columns, count);
    const uint8_t *const rows[3] = {above, row, below};
    return neon_list_peaks(peak_bits, rows, columns, count);
}

const tsr_fast_kernels NEON_GROUP(fast) = {.score = score, .peaks = peaks};
