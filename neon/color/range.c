/* kernels/range.h defines the channels. A difference from a low bound wraps if it is negative, so
 * one unsigned comparison tests both ends. */
#include <tarsier/range.h>

#include "core/backend/kernels/convert.h"
#include "core/backend/kernels/range.h"
#include "neon/color/convert_yuv.h"

enum {
    STEP = 16,
    LONG_STEP = 64
};

TSR_INLINE uint8x16_t holds(const tsr_bounds *bounds, size_t channel, uint8x16_t values)
{
    return vcleq_u8(vsubq_u8(values, vdupq_n_u8(bounds->low[channel])),
                    vdupq_n_u8(bounds->extent[channel]));
}

/* Sums may wrap on the way, but end in 0 .. 65535. */
TSR_INLINE uint8x16x3_t yuv_of(uint8x16x3_t rgb)
{
    static const int16_t weights[3][3] = {{77, 150, 29}, {-43, -85, 128}, {128, -107, -21}};
    uint8x16x3_t yuv;
    TSR_UNROLL
    for (size_t channel = 0; channel < 3; channel++) {
        int16x8_t bytes[2];
        SIMD_FOR_EACH_HALF (half) {
            uint16x8_t sum = vdupq_n_u16(channel == 0 ? 128 : TSR_CHROMA_OFFSET);
            TSR_UNROLL
            for (size_t i = 0; i < 3; i++) {
                const int16_t weight = weights[channel][i];
                sum = weight > 0 ? simd_mla_long_u8x16(sum, rgb.val[i], (uint8_t)weight, half)
                                 : simd_mls_long_u8x16(sum, rgb.val[i], (uint8_t)-weight, half);
            }
            bytes[half] = vreinterpretq_s16_u16(vshrq_n_u16(sum, 8));
        }
        yuv.val[channel] = simd_narrow_s16x8(bytes[0], bytes[1]);
    }
    return yuv;
}

/* Without dividing: 255 d + v / 2 - low v < (extent + 1) v. The right side is at most
 * 65280 - low v, and a left side that wrapped is at least 65536 - low v. */
TSR_INLINE uint8x16_t saturation_holds(const tsr_bounds *bounds, uint8x16_t value,
                                       uint8x16_t spread)
{
    const uint8x16_t divisor = vmaxq_u8(value, vdupq_n_u8(1));
    uint16x8_t masks[2];
    SIMD_FOR_EACH_HALF (half) {
        uint16x8_t past_low = simd_widen_u8x16(vshrq_n_u8(value, 1), half);
        past_low = simd_mla_long_u8x16(past_low, spread, 255, half);
        past_low = simd_mls_long_u8x16(past_low, divisor, bounds->low[1], half);
        masks[half] = vcltq_u16(past_low, simd_mla_long_u8x16(simd_widen_u8x16(divisor, half),
                                                              divisor, bounds->extent[1], half));
    }
    return simd_narrow_masks_u16x8(masks[0], masks[1]);
}

/* How far the hue of red (0), green (1) or blue (2) lies past the low bound, as 30 to 209. */
TSR_INLINE uint8x16_t primary_past_low(const tsr_bounds *bounds, uint32_t primary)
{
    const uint32_t turned = (2 * primary + 11) * TSR_HUES_PER_SIXTH - bounds->low[0];
    return vdupq_n_u8((uint8_t)(turned % TSR_HUES + TSR_HUES_PER_SIXTH));
}

/* Likewise in multiples of the spread d. A hue is within 30 of its primary's, so it lies 0 to
 * 239.5 d <= 61073 past the low bound. Taking off a turn of 180 d wraps unless it is due. */
TSR_INLINE uint8x16_t hue_holds(const tsr_bounds *bounds, uint8x16x3_t rgb, uint8x16_t value,
                                uint8x16_t spread)
{
    const uint8x16_t red = rgb.val[0], green = rgb.val[1], blue = rgb.val[2];
    const uint8x16_t is_red = vceqq_u8(red, value), is_green = vceqq_u8(green, value);
    const uint8x16_t ahead = vbslq_u8(is_red, green, vbslq_u8(is_green, blue, red));
    const uint8x16_t behind = vbslq_u8(is_red, blue, vbslq_u8(is_green, red, green));
    const uint8x16_t primary =
        vbslq_u8(is_red, primary_past_low(bounds, 0),
                 vbslq_u8(is_green, primary_past_low(bounds, 1), primary_past_low(bounds, 2)));
    const uint8x16_t divisor = vmaxq_u8(spread, vdupq_n_u8(1));
    const uint8x16_t hues = vdupq_n_u8((uint8_t)(bounds->extent[0] + 1));
    uint16x8_t masks[2];
    SIMD_FOR_EACH_HALF (half) {
        uint16x8_t past_low = vaddq_u16(simd_mul_long_u8x16(primary, divisor, half),
                                        simd_widen_u8x16(vshrq_n_u8(spread, 1), half));
        past_low = simd_mla_long_u8x16(past_low, ahead, TSR_HUES_PER_SIXTH, half);
        past_low = simd_mls_long_u8x16(past_low, behind, TSR_HUES_PER_SIXTH, half);
        past_low = vminq_u16(past_low, simd_mls_long_u8x16(past_low, divisor, TSR_HUES, half));
        masks[half] = vcltq_u16(past_low, simd_mul_long_u8x16(hues, divisor, half));
    }
    return simd_narrow_masks_u16x8(masks[0], masks[1]);
}

TSR_INLINE uint8x16_t marks_of_rgb(const tsr_bounds *bounds, uint8x16x3_t p, tsr_channels channels)
{
    if (channels == TSR_CHANNELS_HSV) {
        const uint8x16_t value = vmaxq_u8(vmaxq_u8(p.val[0], p.val[1]), p.val[2]);
        const uint8x16_t spread = vsubq_u8(value, vminq_u8(vminq_u8(p.val[0], p.val[1]), p.val[2]));
        return hue_holds(bounds, p, value, spread) & saturation_holds(bounds, value, spread) &
               holds(bounds, 2, value);
    }
    if (channels == TSR_CHANNELS_YUV)
        p = yuv_of(p);
    return holds(bounds, 0, p.val[0]) & holds(bounds, 1, p.val[1]) & holds(bounds, 2, p.val[2]);
}

TSR_INLINE void from_rgb(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *marks,
                         size_t count, tsr_channels channels, tsr_range_kernel scalar)
{
    const tsr_bounds own = *bounds; /* a copy that the stores cannot alias */
    if (count < STEP)
        scalar(bounds, pixels, marks, count);
    else
        NEON_COVER(
            x, count, STEP,
            vst1q_u8(marks + x, marks_of_rgb(&own, simd_load3_u8x16(pixels + 3 * x), channels)));
}

static void rgb(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *marks, size_t count)
{
    from_rgb(bounds, pixels, marks, count, TSR_CHANNELS_RGB, tsr_scalar_range.rgb);
}

static void rgb_as_yuv(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *marks,
                       size_t count)
{
    from_rgb(bounds, pixels, marks, count, TSR_CHANNELS_YUV, tsr_scalar_range.rgb_as_yuv);
}

static void rgb_as_hsv(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *marks,
                       size_t count)
{
    from_rgb(bounds, pixels, marks, count, TSR_CHANNELS_HSV, tsr_scalar_range.rgb_as_hsv);
}

TSR_INLINE void gray_step(const tsr_bounds *bounds, const uint8_t *restrict pixels,
                          uint8_t *restrict marks)
{
    TSR_UNROLL
    for (size_t x = 0; x < LONG_STEP; x += STEP)
        vst1q_u8(marks + x, holds(bounds, 0, vld1q_u8(pixels + x)));
}

static void gray(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *marks, size_t count)
{
    const tsr_bounds own = *bounds;
    if (count < LONG_STEP)
        tsr_scalar_range.gray(bounds, pixels, marks, count);
    else
        NEON_COVER(x, count, LONG_STEP, gray_step(&own, pixels + x, marks + x));
}

TSR_INLINE void yuv_step(const tsr_bounds *bounds, yuv_vectors p, uint8_t *marks)
{
    const uint8x16_t chroma = holds(bounds, 1, p.chroma[0]) & holds(bounds, 2, p.chroma[1]);
    const uint8x16_t even = chroma & holds(bounds, 0, p.luma[0]);
    const uint8x16_t odd = chroma & holds(bounds, 0, p.luma[1]);
    SIMD_FOR_EACH_HALF (half)
        vst1q_u8(marks + STEP * half, simd_zip_u8x16(even, odd, half));
}

TSR_INLINE void from_yuv(tsr_bounds bounds, tsr_source_row row, tsr_source_layout layout,
                         uint8_t *marks, size_t count)
{
    NEON_COVER(x, count, YUV_STEP,
               yuv_step(&bounds, load_yuv(tsr_source_row_from(row, layout, x), layout), marks + x));
}

static void yuv(const tsr_bounds *bounds, const tsr_source_row *row, tsr_source_layout layout,
                uint8_t *marks, size_t count)
{
    /* A step must start at a chroma sample, which leaves the last pixel of an odd row over. */
    size_t covered = count - count % 2;
    if (count < YUV_STEP)
        covered = 0;
    else if (layout == TSR_FROM_SEMIPLANAR)
        from_yuv(*bounds, *row, TSR_FROM_SEMIPLANAR, marks, covered);
    else if (layout == TSR_FROM_PLANAR)
        from_yuv(*bounds, *row, TSR_FROM_PLANAR, marks, covered);
    else if (layout == TSR_FROM_YUYV)
        from_yuv(*bounds, *row, TSR_FROM_YUYV, marks, covered);
    else
        from_yuv(*bounds, *row, TSR_FROM_UYVY, marks, covered);
    if (covered < count) {
        const tsr_source_row rest = tsr_source_row_from(*row, layout, covered);
        tsr_scalar_range.yuv(bounds, &rest, layout, marks + covered, count - covered);
    }
}

/* Masking twice changes nothing, so steps may overlap. */
static void apply_mask(const uint8_t *mask, uint8_t *marks, size_t count)
{
    if (count < STEP)
        tsr_scalar_range.apply_mask(mask, marks, count);
    else
        NEON_COVER(x, count, STEP,
                   vst1q_u8(marks + x, vbicq_u8(vld1q_u8(marks + x),
                                                vceqq_u8(vld1q_u8(mask + x), vdupq_n_u8(0)))));
}

TSR_INLINE uint8x16_t deep_marks(uint16_t low, uint16_t extent, const uint16_t *pixels)
{
    uint16x8_t masks[2];
    SIMD_FOR_EACH_HALF (half)
        masks[half] = vcleq_u16(vld1q_u16(pixels + 8 * half) - low, vdupq_n_u16(extent));
    return simd_narrow_masks_u16x8(masks[0], masks[1]);
}

TSR_INLINE void deep_step(uint16_t low, uint16_t extent, const uint16_t *pixels, uint8_t *marks)
{
    const uint8x16_t first = deep_marks(low, extent, pixels);
    const uint8x16_t second = deep_marks(low, extent, pixels + 16);
    vst1q_u8(marks, first);
    vst1q_u8(marks + 16, second);
}

static void gray16(uint16_t low, uint16_t extent, const uint16_t *pixels, uint8_t *marks,
                   size_t count)
{
    if (count < SIMD_STEP)
        tsr_scalar_range.gray16(low, extent, pixels, marks, count);
    else
        NEON_COVER(x, count, SIMD_STEP, deep_step(low, extent, pixels + x, marks + x));
}

const tsr_range_kernels NEON_GROUP(range) = {gray, rgb,        rgb_as_yuv, rgb_as_hsv,
                                             yuv,  apply_mask, gray16};
