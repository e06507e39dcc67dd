/* kernels/convert.h has the arithmetic and its bounds. */
#include "core/backend/kernels/convert.h"
#include "neon/color/convert_simd.h"
#include "neon/color/convert_yuv.h"

enum {
    RGB_STEP = 16,
    GRAY_STEP = 128
};

/* In the destination's order, with alpha. */
TSR_INLINE uint8x16x4_t load_rgb(const uint8_t *pixels, tsr_source_layout layout)
{
    const uint8x16_t opaque = vdupq_n_u8(UINT8_MAX);
    const size_t first = tsr_layout_is_swapped(layout) ? 2 : 0;
    if (layout == TSR_FROM_GRAY) {
        const uint8x16_t gray = vld1q_u8(pixels);
        return (uint8x16x4_t){{gray, gray, gray, opaque}};
    }
    if (tsr_layout_pixel_bytes(layout) == 3) {
        const uint8x16x3_t p = simd_load3_u8x16(pixels);
        return (uint8x16x4_t){{p.val[first], p.val[1], p.val[2 - first], opaque}};
    }
    const uint8x16x4_t p = simd_load4_u8x16(pixels);
    return (uint8x16x4_t){{p.val[first], p.val[1], p.val[2 - first], p.val[3]}};
}

TSR_INLINE void store_rgb(uint8_t *out, uint8x16x4_t p, size_t channels)
{
    if (channels == 3)
        simd_store3_u8x16(out, p.val[0], p.val[1], p.val[2]);
    else
        simd_store4_u8x16(out, p.val[0], p.val[1], p.val[2], p.val[3]);
}

/* The step from blue to grey may wrap in a byte, since their sum does not. */
TSR_INLINE uint8x16_t gray_of(uint8x16x4_t p)
{
    int16x8_t steps[2];
    SIMD_FOR_EACH_HALF (half)
        steps[half] = simd_mul_q15_s16x8(
            simd_weighted_differences_u8x16(p.val[0], TSR_GRAY_RED_WEIGHT, p.val[1],
                                            TSR_GRAY_GREEN_WEIGHT, p.val[2], half),
            vdupq_n_s16(TSR_GRAY_SCALE));
    return vaddq_u8(p.val[2], simd_narrow_s16x8(steps[0], steps[1]));
}

/* count >= RGB_STEP. This is so few instructions that a loop's own would show, so it is unrolled.
 */
TSR_INLINE void rgb_to_gray(const uint8_t *pixels, uint8_t *out, size_t count,
                            tsr_source_layout layout)
{
    const size_t bytes = tsr_layout_pixel_bytes(layout);
    for (size_t steps = count / GRAY_STEP; steps > 0; steps--) {
        TSR_UNROLL
        for (size_t x = 0; x < GRAY_STEP; x += RGB_STEP) {
            vst1q_u8(out + x, gray_of(load_rgb(pixels, layout)));
            SIMD_POST_INCREMENT(pixels, RGB_STEP * bytes);
        }
        out += GRAY_STEP;
    }
    for (ptrdiff_t left = (ptrdiff_t)(count % GRAY_STEP), x = 0; x < left; x += RGB_STEP) {
        const ptrdiff_t start = x < left - RGB_STEP ? x : left - RGB_STEP;
        vst1q_u8(out + start, gray_of(load_rgb(pixels + start * (ptrdiff_t)bytes, layout)));
    }
}

TSR_INLINE int16x8_t times_128(uint8x16_t v, size_t half)
{
    return vreinterpretq_s16_u16(vshlq_n_u16(simd_widen_u8x16(v, half), 7));
}

TSR_INLINE int16x8_t luma_term(const tsr_conversion *conversion, uint8x16_t luma, size_t half)
{
    return vaddq_s16(simd_mul_q15_s16x8(times_128(luma, half), vdupq_n_s16(conversion->luma_gain)),
                     vdupq_n_s16(conversion->luma_offset));
}

TSR_INLINE int16x8_t chroma_term(const int16_t *gains, const yuv_vectors *p, size_t half)
{
    int16x8_t terms[2];
    TSR_UNROLL
    for (size_t i = 0; i < 2; i++)
        terms[i] =
            simd_mul_q15_s16x8(vsubq_s16(times_128(p->chroma[i], half), vdupq_n_s16(128 * 128)),
                               vdupq_n_s16(gains[i]));
    return vaddq_s16(terms[0], terms[1]);
}

TSR_INLINE void yuv_step(const tsr_conversion *conversion, tsr_source_row row, uint8_t *out,
                         tsr_source_layout layout, size_t channels)
{
    const yuv_vectors p = load_yuv(row, layout);
    uint8x16x4_t pixels[2];
    TSR_UNROLL
    for (size_t i = 0; i < 3; i++) {
        uint8x16_t by_parity[2];
        TSR_UNROLL
        for (size_t odd = 0; odd < 2; odd++) {
            int16x8_t sums[2];
            SIMD_FOR_EACH_HALF (half)
                sums[half] = vaddq_s16(luma_term(conversion, p.luma[odd], half),
                                       chroma_term(conversion->chroma[i], &p, half));
            by_parity[odd] =
                SIMD_SHIFT_NARROW_SATURATE_S16X8(sums[0], sums[1], TSR_YUV_FRACTION_BITS);
        }
        SIMD_FOR_EACH_HALF (half)
            pixels[half].val[i] = simd_zip_u8x16(by_parity[0], by_parity[1], half);
    }
    SIMD_FOR_EACH_HALF (half) {
        pixels[half].val[3] = vdupq_n_u8(UINT8_MAX);
        store_rgb(out + 16 * half * channels, pixels[half], channels);
    }
}

TSR_INLINE void luma_step(const tsr_conversion *conversion, const uint8_t *pixels, uint8_t *out,
                          tsr_source_layout layout)
{
    TSR_UNROLL
    for (size_t x = 0; x < YUV_STEP; x += 16) {
        const uint8x16_t luma = tsr_layout_pixel_bytes(layout) == 1
                                    ? vld1q_u8(pixels + x)
                                    : simd_load2_u8x16(pixels + 2 * x).val[layout == TSR_FROM_UYVY];
        vst1q_u8(out + x, SIMD_SHIFT_NARROW_SATURATE_S16X8(luma_term(conversion, luma, 0),
                                                           luma_term(conversion, luma, 1),
                                                           TSR_YUV_FRACTION_BITS));
    }
}

TSR_INLINE void step(const tsr_conversion *conversion, tsr_source_row row, uint8_t *out,
                     tsr_source_layout layout, size_t channels)
{
    if (tsr_layout_is_yuv(layout) && channels == 1)
        luma_step(conversion, row.planes[0], out, layout);
    else if (tsr_layout_is_yuv(layout))
        yuv_step(conversion, row, out, layout, channels);
    else
        store_rgb(out, load_rgb(row.planes[0], layout), channels);
}

TSR_INLINE void convert(const tsr_conversion *conversion, const tsr_source_row *row,
                        uint8_t *destination, size_t count, tsr_source_layout layout,
                        size_t channels)
{
    const size_t width = tsr_layout_is_yuv(layout) ? YUV_STEP : RGB_STEP;
    /* A step must start at a chroma sample, which leaves the last pixel of an odd row over. */
    const size_t whole = tsr_layout_is_yuv(layout) ? count - count % 2 : count;
    const size_t covered = whole < width ? 0 : whole;
    if (covered > 0 && channels == 1 && !tsr_layout_is_yuv(layout)) {
        rgb_to_gray(row->planes[0], destination, count, layout);
    } else if (covered > 0) {
        /* Copies that the stores cannot alias. */
        const tsr_conversion own_conversion = *conversion;
        const tsr_source_row own_row = *row;
        NEON_COVER(x, covered, width,
                   step(&own_conversion, tsr_source_row_from(own_row, layout, x),
                        destination + x * channels, layout, channels));
    }
    if (covered < count) {
        const tsr_source_row rest = tsr_source_row_from(*row, layout, covered);
        tsr_convert_kernel_for(&tsr_scalar_convert, channels)(
            conversion, &rest, destination + covered * channels, count - covered);
    }
}

static void to_1(const tsr_conversion *conversion, const tsr_source_row *row, uint8_t *destination,
                 size_t count)
{
    TSR_SWITCH_ON_LAYOUT(convert, conversion, row, destination, count, 1);
}

static void to_3(const tsr_conversion *conversion, const tsr_source_row *row, uint8_t *destination,
                 size_t count)
{
    TSR_SWITCH_ON_LAYOUT(convert, conversion, row, destination, count, 3);
}

static void to_4(const tsr_conversion *conversion, const tsr_source_row *row, uint8_t *destination,
                 size_t count)
{
    TSR_SWITCH_ON_LAYOUT(convert, conversion, row, destination, count, 4);
}

const tsr_convert_kernels NEON_GROUP(convert) = {to_1, to_3, to_4};
