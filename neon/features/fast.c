#include "core/backend/kernels/fast.h"
#include "neon/features/peaks.h"

enum {
    STEP = SIMD_FULL_BYTES,
    PAIRS = TSR_FAST_CIRCLE / 2
};

TSR_INLINE simd_u8xn extreme(simd_u8xn a, simd_u8xn b, bool brighter)
{
    return simd_min_or_max_u8xn(a, b, SIMD_U8, brighter);
}

/* The level that all of the best arc reach: the brightest of the arcs' darkest pixels, or the
 * reverse. Runs of 2, 4 and 8 pixels are built from each other, and each run of 8 serves two arcs,
 * so this takes 47 operations where the definition takes 143. */
TSR_INLINE simd_u8xn best_arc(const simd_u8xn *circle, bool brighter)
{
    simd_u8xn twos[PAIRS];
    simd_u8xn fours[PAIRS];
    TSR_UNROLL
    for (size_t i = 0; i < PAIRS; i++)
        twos[i] = extreme(circle[2 * i + 1], circle[(2 * i + 2) % TSR_FAST_CIRCLE], !brighter);
    TSR_UNROLL
    for (size_t i = 0; i < PAIRS; i++)
        fours[i] = extreme(twos[i], twos[(i + 1) % PAIRS], !brighter);
    simd_u8xn best = circle[0];
    TSR_UNROLL
    for (size_t i = 0; i < PAIRS; i++) {
        const simd_u8xn eight = extreme(fours[i], fours[(i + 2) % PAIRS], !brighter);
        const simd_u8xn ninth =
            extreme(circle[2 * i], circle[(2 * i + TSR_FAST_ARC) % TSR_FAST_CIRCLE], brighter);
        const simd_u8xn arc = extreme(eight, ninth, !brighter);
        best = i == 0 ? arc : extreme(best, arc, brighter);
    }
    return best;
}

TSR_INLINE simd_u8xn contrast(simd_u8xn middle, simd_u8xn bright_level, simd_u8xn dark_level)
{
    return extreme(simd_saturating_sub_u8xn(bright_level, middle),
                   simd_saturating_sub_u8xn(middle, dark_level), true);
}

/* Every arc holds the top or the bottom pixel, and the left or the right. */
TSR_INLINE bool any_may_pass(const uint8_t *pixels, ptrdiff_t stride, simd_u8xn threshold)
{
    const simd_u8xn top = simd_load_u8xn(pixels - TSR_FAST_RADIUS * stride);
    const simd_u8xn bottom = simd_load_u8xn(pixels + TSR_FAST_RADIUS * stride);
    const simd_u8xn left = simd_load_u8xn(pixels - TSR_FAST_RADIUS);
    const simd_u8xn right = simd_load_u8xn(pixels + TSR_FAST_RADIUS);
    simd_u8xn levels[2];
    SIMD_FOR_EACH_HALF (brighter)
        levels[brighter] =
            extreme(extreme(top, bottom, brighter), extreme(left, right, brighter), !brighter);
    return simd_any_u8xn(
        (simd_u8xn)(contrast(simd_load_u8xn(pixels), levels[1], levels[0]) > threshold));
}

TSR_INLINE simd_u8xn score_step(const uint8_t *pixels, ptrdiff_t stride, simd_u8xn threshold)
{
    if (!any_may_pass(pixels, stride, threshold))
        return (simd_u8xn){0};
    simd_u8xn circle[TSR_FAST_CIRCLE];
    TSR_UNROLL
    for (size_t i = 0; i < TSR_FAST_CIRCLE; i++)
        circle[i] = simd_load_u8xn(pixels + tsr_fast_offset(i, stride));
    const simd_u8xn found =
        contrast(simd_load_u8xn(pixels), best_arc(circle, true), best_arc(circle, false));
    const simd_u8xn passes = (simd_u8xn)(found > threshold);
    /* A lane that passes is all ones, so adding it takes off 1. */
    return (found + passes) & passes;
}

static void score(const uint8_t *row, ptrdiff_t stride, uint8_t threshold, uint8_t *scores,
                  size_t count)
{
    if (count < STEP)
        tsr_scalar_fast.score(row, stride, threshold, scores, count);
    else
        NEON_COVER(
            x, count, STEP,
            simd_store_u8xn(scores + x, score_step(row + x, stride, (simd_u8xn){0} + threshold)));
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
    return simd_movemask_u8x16(vcgtq_u8(vld1q_u8(rows[1] + x), around));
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
