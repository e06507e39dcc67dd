#include "core/backend/kernels/yuv.h"
#include "neon/neon.h"

enum {
    STEP = 16,
    PAIR_STEP = 32 /* the pixels of a step of chroma */
};

/* Sixteen values of a term. */
typedef struct term {
    int16x8_t halves[2];
} term;

TSR_INLINE uint8x16_t mixed(tsr_yuv_mix mix, const term *t0, term t1, term t2)
{
    int16x8_t sums[2];
    SIMD_FOR_EACH_HALF (half) {
        sums[half] = vdupq_n_s16(mix.offset) +
                     simd_mul_q15_s16x8(t1.halves[half], vdupq_n_s16(mix.weights[1])) +
                     simd_mul_q15_s16x8(t2.halves[half], vdupq_n_s16(mix.weights[2]));
        if (t0)
            sums[half] += simd_mul_q15_s16x8(t0->halves[half], vdupq_n_s16(mix.weights[0]));
    }
    return SIMD_SHIFT_NARROW_SATURATE_S16X8(sums[0], sums[1], TSR_YUV_MIX_BITS);
}

TSR_INLINE term difference(uint8x16_t a, uint8x16_t b)
{
    return (term){{vshlq_n_s16(simd_sub_long_u8x16(a, b, 0), 7),
                   vshlq_n_s16(simd_sub_long_u8x16(a, b, 1), 7)}};
}

TSR_INLINE uint8x16x3_t load_pixels(const uint8_t *pixels, size_t pixel_bytes)
{
    if (pixel_bytes == 3)
        return simd_load3_u8x16(pixels);
    const uint8x16x4_t all = simd_load4_u8x16(pixels);
    return (uint8x16x3_t){{all.val[0], all.val[1], all.val[2]}};
}

TSR_INLINE void luma_from_pixels(tsr_yuv_mix mix, const uint8_t *pixels, size_t pixel_bytes,
                                 uint8_t *luma, size_t count)
{
    for (size_t x = 0; x < count; x = neon_next_step(x, STEP, count)) {
        const uint8x16x3_t rgb = load_pixels(pixels + x * pixel_bytes, pixel_bytes);
        const term green = difference(rgb.val[1], vdupq_n_u8(0));
        vst1q_u8(luma + x, mixed(mix, &green, difference(rgb.val[0], rgb.val[1]),
                                 difference(rgb.val[2], rgb.val[1])));
    }
}

static void luma_from_rgb(const tsr_yuv_mix *mix, const uint8_t *pixels, size_t pixel_bytes,
                          uint8_t *luma, size_t count)
{
    if (count < STEP)
        tsr_scalar_yuv.luma_from_rgb(mix, pixels, pixel_bytes, luma, count);
    else if (pixel_bytes == 3)
        luma_from_pixels(*mix, pixels, 3, luma, count);
    else
        luma_from_pixels(*mix, pixels, 4, luma, count);
}

/* `count` is even. */
TSR_INLINE void chroma_from_pixels(const tsr_yuv_mix *mixes, const uint8_t *const *two_rows,
                                   size_t pixel_bytes, uint8_t *u, uint8_t *v, size_t count)
{
    const tsr_yuv_mix u_mix = mixes[0], v_mix = mixes[1];
    const uint8_t *upper_row = two_rows[0], *lower_row = two_rows[1];
    for (size_t x = 0; x < count; x = neon_next_step(x, PAIR_STEP, count)) {
        term first, third;
        SIMD_FOR_EACH_HALF (half) {
            const size_t start = (x + STEP * half) * pixel_bytes;
            const uint8x16x3_t upper = load_pixels(upper_row + start, pixel_bytes);
            const uint8x16x3_t lower = load_pixels(lower_row + start, pixel_bytes);
            uint16x8_t sums[3];
            TSR_UNROLL
            for (size_t i = 0; i < 3; i++)
                sums[i] = simd_pairwise_accumulate_u8x16(
                    simd_pairwise_accumulate_u8x16(vdupq_n_u16(0), upper.val[i]), lower.val[i]);
            first.halves[half] = vreinterpretq_s16_u16((sums[0] - sums[1]) << 5);
            third.halves[half] = vreinterpretq_s16_u16((sums[2] - sums[1]) << 5);
        }
        vst1q_u8(u + x / 2, mixed(u_mix, NULL, first, third));
        vst1q_u8(v + x / 2, mixed(v_mix, NULL, first, third));
    }
}

/* The pixels that steps of whole pairs cover. */
static size_t paired(size_t count)
{
    return count < PAIR_STEP ? 0 : count / 2 * 2;
}

static void chroma_from_rgb(const tsr_yuv_mix *mixes, const uint8_t *const *two_rows,
                            size_t pixel_bytes, uint8_t *u, uint8_t *v, size_t count)
{
    const size_t done = paired(count);
    if (pixel_bytes == 3)
        chroma_from_pixels(mixes, two_rows, 3, u, v, done);
    else
        chroma_from_pixels(mixes, two_rows, 4, u, v, done);
    const uint8_t *rest[] = {two_rows[0] + done * pixel_bytes, two_rows[1] + done * pixel_bytes};
    tsr_scalar_yuv.chroma_from_rgb(mixes, rest, pixel_bytes, u + done / 2, v + done / 2,
                                   count - done);
}

TSR_INLINE term centred(uint8x16_t chroma)
{
    return difference(chroma, vdupq_n_u8(128));
}

static void luma_from_yuv(const tsr_yuv_mix *mix, const tsr_source_row *row, uint8_t *luma,
                          size_t count)
{
    const tsr_yuv_mix own_mix = *mix;
    const tsr_source_row own = *row;
    const size_t done = paired(count);
    for (size_t x = 0; x < done; x = neon_next_step(x, PAIR_STEP, done)) {
        const uint8x16_t u = vld1q_u8(own.planes[1] + x / 2), v = vld1q_u8(own.planes[2] + x / 2);
        SIMD_FOR_EACH_HALF (half) {
            const term y = difference(vld1q_u8(own.planes[0] + x + STEP * half), vdupq_n_u8(0));
            vst1q_u8(luma + x + STEP * half, mixed(own_mix, &y, centred(simd_zip_u8x16(u, u, half)),
                                                   centred(simd_zip_u8x16(v, v, half))));
        }
    }
    const tsr_source_row rest = tsr_source_row_from(own, TSR_FROM_PLANAR, done);
    tsr_scalar_yuv.luma_from_yuv(mix, &rest, luma + done, count - done);
}

static void chroma_from_yuv(const tsr_yuv_mix *mixes, uint8_t *u, uint8_t *v, size_t count)
{
    const tsr_yuv_mix u_mix = mixes[0], v_mix = mixes[1];
    for (; count >= STEP; count -= STEP, u += STEP, v += STEP) {
        const term t1 = centred(vld1q_u8(u)), t2 = centred(vld1q_u8(v));
        vst1q_u8(u, mixed(u_mix, NULL, t1, t2));
        vst1q_u8(v, mixed(v_mix, NULL, t1, t2));
    }
    tsr_scalar_yuv.chroma_from_yuv(mixes, u, v, count);
}

static void average(const uint8_t *lower, uint8_t *upper, size_t count)
{
    for (; count >= STEP; count -= STEP, lower += STEP, upper += STEP)
        vst1q_u8(upper, vrhaddq_u8(vld1q_u8(upper), vld1q_u8(lower)));
    tsr_scalar_yuv.average(lower, upper, count);
}

const tsr_yuv_kernels NEON_GROUP(yuv) = {luma_from_rgb, chroma_from_rgb, luma_from_yuv,
                                         chroma_from_yuv, average};
