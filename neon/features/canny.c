#include "core/backend/kernels/canny.h"
#include "core/backend/kernels/bits.h"
#include "neon/features/canny_simd.h"

enum {
    STEP = 32
};

/* Gradients are at most 1,020, so L1 fits 16 bits and L2 fits 32. */
TSR_INLINE void magnitude_step(const int16_t *dx, const int16_t *dy, void *magnitudes, size_t x,
                               bool l2)
{
    int16x8_t gx[STEP / 8];
    int16x8_t gy[STEP / 8];
    TSR_UNROLL
    for (size_t i = 0; i < STEP / 8; i++) {
        gx[i] = vld1q_s16(dx + x + 8 * i);
        gy[i] = vld1q_s16(dy + x + 8 * i);
    }
    TSR_UNROLL
    for (size_t i = 0; i < STEP / 8; i++) {
        if (!l2) {
            vst1q_s16((int16_t *)magnitudes + x + 8 * i,
                      vaddq_s16(vabsq_s16(gx[i]), vabsq_s16(gy[i])));
            continue;
        }
        SIMD_FOR_EACH_HALF (half)
            vst1q_s32((int32_t *)magnitudes + x + 8 * i + 4 * half,
                      simd_add_squares_s16x8(gx[i], gy[i], half));
    }
}

TSR_INLINE void magnitude(const int16_t *dx, const int16_t *dy, void *magnitudes, size_t count,
                          bool l2)
{
    if (count < STEP)
        tsr_scalar_canny.magnitude[l2](dx, dy, magnitudes, count);
    else
        NEON_COVER(x, count, STEP, magnitude_step(dx, dy, magnitudes, x, l2));
}

/* Of 8 pixels from x: the masks of those whose magnitude is above `threshold`. */
TSR_INLINE uint16x8_t exceeds(const void *row, size_t x, int32_t threshold, bool l2)
{
    if (!l2)
        return vcgtq_s16(vld1q_s16((const int16_t *)row + x), vdupq_n_s16((int16_t)threshold));
    const int32_t *first = (const int32_t *)row + x;
    return simd_narrow_masks_u32x4(vcgtq_s32(vld1q_s32(first), vdupq_n_s32(threshold)),
                                   vcgtq_s32(vld1q_s32(first + 4), vdupq_n_s32(threshold)));
}

/* Those whose magnitude is above both before[x - step] and after[x + step] - slack. */
TSR_INLINE uint16x8_t tops(const void *before, const void *middle, const void *after, size_t x,
                           ptrdiff_t step, int16_t slack, bool l2)
{
    if (!l2) {
        const int16x8_t first = vld1q_s16((const int16_t *)before + x - step);
        const int16x8_t second = vld1q_s16((const int16_t *)after + x + step);
        return vcgtq_s16(vld1q_s16((const int16_t *)middle + x),
                         vmaxq_s16(first, vsubq_s16(second, vdupq_n_s16(slack))));
    }
    uint32x4_t masks[2];
    SIMD_FOR_EACH_HALF (half) {
        const size_t at = x + 4 * half;
        const int32x4_t first = vld1q_s32((const int32_t *)before + at - step);
        const int32x4_t second = vld1q_s32((const int32_t *)after + at + step);
        masks[half] = vcgtq_s32(vld1q_s32((const int32_t *)middle + at),
                                vmaxq_s32(first, vsubq_s32(second, vdupq_n_s32(slack))));
    }
    return simd_narrow_masks_u32x4(masks[0], masks[1]);
}

/* Tries all four directions, and lets the gradient choose. `steep` is at most 2,463. */
TSR_INLINE uint16x8_t tops_its_neighbours(const tsr_ridge_input *in, size_t x, bool l2)
{
    const int16x8_t gx = vld1q_s16(in->dx + x);
    const int16x8_t gy = vld1q_s16(in->dy + x);
    const int16x8_t across = vabsq_s16(gx);
    const int16x8_t down = vabsq_s16(gy);
    const int16x8_t shallow = simd_mul_high_q15_s16x8(across, TSR_TAN_22_5);
    const int16x8_t steep = vmlaq_n_s16(shallow, across, 2);
    const uint16x8_t signs_differ = vreinterpretq_u16_s16(vshrq_n_s16(veorq_s16(gx, gy), 15));

    uint16x8_t result =
        vbslq_u16(signs_differ, tops(in->above, in->middle, in->below, x, -1, 0, l2),
                  tops(in->above, in->middle, in->below, x, 1, 0, l2));
    result = vbslq_u16(vcgtq_s16(down, steep), tops(in->above, in->middle, in->below, x, 0, 1, l2),
                       result);
    return vbslq_u16(vcgtq_s16(down, shallow), result,
                     tops(in->middle, in->middle, in->middle, x, 1, 1, l2));
}

/* A bit for each of 64 pixels from x whose magnitude is above `threshold`. */
TSR_INLINE uint64_t bits_above(const void *row, size_t x, int32_t threshold, bool l2)
{
    uint8x16_t masks[4];
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        masks[i] = simd_narrow_masks_u16x8(exceeds(row, x + 16 * i, threshold, l2),
                                           exceeds(row, x + 16 * i + 8, threshold, l2));
    return simd_movemask64_u8x16(masks);
}

TSR_INLINE void find_ridges(const tsr_ridge_input *input, uint64_t *weak, uint64_t *strong,
                            size_t words, bool l2)
{
    const tsr_ridge_input in = *input;
    for (size_t word = 0; word < words; word++) {
        const size_t x = word * TSR_WORD_BITS;
        uint64_t ridges = bits_above(in.middle, x, in.low, l2);
        if (!ridges) {
            weak[word] = strong[word] = 0;
            continue;
        }
        const uint64_t above_high = bits_above(in.middle, x, in.high, l2);
        uint8x16_t masks[4];
        for (size_t i = 0; i < 4; i++)
            masks[i] = simd_narrow_masks_u16x8(tops_its_neighbours(&in, x + 16 * i, l2),
                                               tops_its_neighbours(&in, x + 16 * i + 8, l2));
        ridges &= simd_movemask64_u8x16(masks);
        weak[word] = ridges & ~above_high;
        strong[word] = ridges & above_high;
    }
}

static void magnitude_l1(const int16_t *dx, const int16_t *dy, void *magnitudes, size_t count)
{
    magnitude(dx, dy, magnitudes, count, false);
}

static void magnitude_l2(const int16_t *dx, const int16_t *dy, void *magnitudes, size_t count)
{
    magnitude(dx, dy, magnitudes, count, true);
}

static void find_ridges_l1(const tsr_ridge_input *input, uint64_t *weak, uint64_t *strong,
                           size_t words)
{
    find_ridges(input, weak, strong, words, false);
}

static void find_ridges_l2(const tsr_ridge_input *input, uint64_t *weak, uint64_t *strong,
                           size_t words)
{
    find_ridges(input, weak, strong, words, true);
}

const tsr_canny_kernels NEON_GROUP(canny) = {
    .magnitude = {magnitude_l1, magnitude_l2},
    .find_ridges = {find_ridges_l1, find_ridges_l2},
};
