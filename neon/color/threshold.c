/* Most of these may work in place, so rows end in the scalar kernel and not in an overlap. */
#include "core/backend/kernels/threshold.h"
#include "neon/filter/blur_box_simd.h"

/* Loading several vectors before storing any lets the compiler pair the loads and the stores. */
#define VECTORS (SIMD_REGISTERS / 4)

TSR_INLINE simd_u8xn compare(const uint8_t *pixels, uint8_t level, bool invert)
{
    const simd_u8xn v = simd_load_u8xn(pixels);
    return invert ? (simd_u8xn)(v <= level) : (simd_u8xn)(v > level);
}

TSR_INLINE void compare_row(const uint8_t *pixels, uint8_t *result, size_t whole, uint8_t level,
                            bool invert)
{
    const uint8_t *end = result + whole;
    const uint8_t *long_steps_end = end - whole % (SIMD_FULL_BYTES * VECTORS);
    while (result != long_steps_end) {
        simd_u8xn masks[VECTORS];
        TSR_UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            masks[i] = compare(pixels, level, invert);
            SIMD_PASS_VECTOR(pixels);
        }
        TSR_UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            simd_store_u8xn(result, masks[i]);
            SIMD_PASS_VECTOR(result);
        }
    }
    for (; result != end; pixels += SIMD_FULL_BYTES, result += SIMD_FULL_BYTES)
        simd_store_u8xn(result, compare(pixels, level, invert));
}

static void threshold_u8(const void *const *sources, void *destination, size_t count,
                         const void *constants)
{
    const tsr_threshold_rule *rule = constants;
    const uint8_t *pixels = sources[0];
    uint8_t *result = destination;
    const size_t whole = count - count % SIMD_FULL_BYTES;
    if (rule->invert)
        compare_row(pixels, result, whole, (uint8_t)rule->level, true);
    else
        compare_row(pixels, result, whole, (uint8_t)rule->level, false);
    if (whole < count)
        tsr_scalar_threshold.u8((const void *[]){pixels + whole}, result + whole, count - whole,
                                rule);
}

static void threshold_u16(const void *const *sources, void *destination, size_t count,
                          const void *constants)
{
    const tsr_threshold_rule *rule = constants;
    const simd_u16xn level = simd_dup_u16xn((uint16_t)rule->level);
    const uint8_t flip = rule->invert ? 0 : UINT8_MAX;
    const uint16_t *pixels = sources[0];
    uint8_t *result = destination;
    for (; count >= SIMD_STEP; count -= SIMD_STEP) {
        simd_u8xn masks[SIMD_STEP_VECTORS];
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_STEP_VECTORS; i++, pixels += SIMD_FULL_BYTES)
            masks[i] = simd_narrow_masks_u8xn(
                (simd_u8xn)(simd_load_u16xn(pixels) <= level),
                (simd_u8xn)(simd_load_u16xn(pixels + SIMD_LANES_16) <= level));
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_STEP_VECTORS; i++, result += SIMD_FULL_BYTES)
            simd_store_u8xn(result, masks[i] ^ flip);
    }
    tsr_scalar_threshold.u16((const void *[]){pixels}, result, count, rule);
}

/* A threshold below the mean is passed unless the mean exceeds the pixel by more than a margin, and
 * any other if the pixel so exceeds the mean. Neither needs wider lanes. */
TSR_INLINE void compare_means(const uint8_t *pixels, uint8_t *means, size_t whole, uint8_t margin,
                              bool is_lowered, bool invert)
{
    for (const uint8_t *end = means + whole; means != end;) {
        simd_u8xn masks[2];
        SIMD_FOR_EACH_HALF (i) {
            const simd_u8xn pixel = simd_load_u8xn(pixels + i * SIMD_FULL_BYTES);
            const simd_u8xn mean = simd_load_u8xn(means + i * SIMD_FULL_BYTES);
            const simd_u8xn excess = is_lowered ? simd_saturating_sub_u8xn(mean, pixel)
                                                : simd_saturating_sub_u8xn(pixel, mean);
            masks[i] =
                is_lowered != invert ? (simd_u8xn)(excess <= margin) : (simd_u8xn)(excess > margin);
        }
        SIMD_FOR_EACH_HALF (i)
            simd_store_u8xn(means + i * SIMD_FULL_BYTES, masks[i]);
        SIMD_ADVANCE(pixels, 2 * SIMD_FULL_BYTES);
        means += 2 * SIMD_FULL_BYTES;
    }
}

static void above_means(const uint8_t *pixels, uint8_t *means, size_t count,
                        const tsr_threshold_rule *rule)
{
    const size_t whole = count - count % (2 * SIMD_FULL_BYTES);
    const bool is_lowered = rule->level > 0;
    const uint8_t margin = (uint8_t)(is_lowered ? rule->level - 1 : -rule->level);
    if (is_lowered && rule->invert)
        compare_means(pixels, means, whole, margin, true, true);
    else if (is_lowered)
        compare_means(pixels, means, whole, margin, true, false);
    else if (rule->invert)
        compare_means(pixels, means, whole, margin, false, true);
    else
        compare_means(pixels, means, whole, margin, false, false);
    if (whole < count)
        tsr_scalar_threshold.above_means(pixels + whole, means + whole, count - whole, rule);
}

static void slide_deep(const uint16_t *entering, const uint16_t *leaving, uint32_t *prefix,
                       size_t count)
{
    uint32x4_t left = vdupq_n_u32(0);
    for (size_t x = 0; x < count; x += TSR_DEEP_SLIDE_STEP) {
        const uint16x8_t fresh = vld1q_u16(entering + x);
        const uint16x8_t old = vld1q_u16(leaving + x);
        SIMD_FOR_EACH_HALF (half) {
            uint32x4_t change = simd_widen_u16x8(fresh, half) - simd_widen_u16x8(old, half);
            change += (uint32x4_t)SIMD_SHIFT_LANES_UP_U16X8((uint16x8_t)change, 2);
            change += (uint32x4_t)SIMD_SHIFT_LANES_UP_U16X8((uint16x8_t)change, 4) + left;
            left = vdupq_n_u32(vgetq_lane_u32(change, 3));
            uint32_t *sums = prefix + x + 4 * half;
            vst1q_u32(sums, vld1q_u32(sums) + change);
        }
    }
}

/* Eight pixels. */
TSR_INLINE uint16x8_t compare_deep_means(const uint16_t *pixels, const uint32_t *prefix,
                                         uint32_t side, int32_t offset)
{
    const uint32_t area = side * side;
    const uint16x8_t levels = vld1q_u16(pixels);
    uint32x4_t masks[2];
    SIMD_FOR_EACH_HALF (half) {
        const int32x4_t raised = (int32x4_t)simd_widen_u16x8(levels, half) + offset;
        const int32x4_t held =
            vminq_s32(vmaxq_s32(raised, vdupq_n_s32(0)), vdupq_n_s32(UINT16_MAX + 1));
        const uint32x4_t sum = vld1q_u32(prefix + 4 * half + side) - vld1q_u32(prefix + 4 * half);
        masks[half] = (uint32x4_t)((uint32x4_t)held * area > sum + area / 2);
    }
    return simd_narrow_masks_u32x4(masks[0], masks[1]);
}

static void above_deep_means(const uint16_t *pixels, const uint32_t *prefix, uint32_t side,
                             uint8_t *result, size_t count, const tsr_threshold_rule *rule)
{
    const int32_t offset = rule->level;
    const uint8_t flip = rule->invert ? UINT8_MAX : 0;
    size_t x = 0;
    for (; x + 16 <= count; x += 16) {
        const uint16x8_t low = compare_deep_means(pixels + x, prefix + x, side, offset);
        const uint16x8_t high = compare_deep_means(pixels + x + 8, prefix + x + 8, side, offset);
        vst1q_u8(result + x, simd_narrow_masks_u16x8(low, high) ^ flip);
    }
    tsr_scalar_threshold.above_deep_means(pixels + x, prefix + x, side, result + x, count - x,
                                          rule);
}

const tsr_threshold_kernels NEON_GROUP(threshold) = {.u8 = threshold_u8,
                                                     .u16 = threshold_u16,
                                                     .above_means = above_means,
                                                     .slide_deep = slide_deep,
                                                     .above_deep_means = above_deep_means};
