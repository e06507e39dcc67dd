#include "core/backend/kernels/convert.h"
#include "core/base/common.h"

static inline uint8_t gray_of(int32_t red, int32_t green, int32_t blue)
{
    const int32_t sum = TSR_GRAY_RED_WEIGHT * (red - blue) + TSR_GRAY_GREEN_WEIGHT * (green - blue);
    return (uint8_t)(blue + tsr_mul_q15(sum, TSR_GRAY_SCALE));
}

TSR_INLINE void from_rgb(const uint8_t *pixel, uint8_t *out, tsr_source_layout layout,
                         size_t channels)
{
    const size_t last = layout == TSR_FROM_GRAY ? 0 : 2;
    const uint8_t first = pixel[tsr_layout_is_swapped(layout) ? last : 0];
    const uint8_t second = pixel[last / 2];
    const uint8_t third = pixel[tsr_layout_is_swapped(layout) ? 0 : last];
    if (channels == 1) {
        out[0] = gray_of(first, second, third);
        return;
    }
    if (channels == 4)
        out[3] = tsr_layout_pixel_bytes(layout) == 4 ? pixel[3] : UINT8_MAX;
    out[0] = first;
    out[1] = second;
    out[2] = third;
}

static inline uint8_t to_byte(int32_t sum)
{
    return (uint8_t)tsr_clamp(sum >> TSR_YUV_FRACTION_BITS, 0, UINT8_MAX);
}

TSR_INLINE void from_yuv(const tsr_conversion *conversion, tsr_source_row row, size_t x,
                         uint8_t *out, tsr_source_layout layout, size_t channels)
{
    const int32_t y = tsr_luma_sample(row, x, layout);
    const int32_t luma = tsr_mul_q15(128 * y, conversion->luma_gain) + conversion->luma_offset;
    if (channels == 1) {
        out[0] = to_byte(luma);
        return;
    }
    const tsr_source_row pair = tsr_source_row_from(row, layout, x - x % 2);
    const int32_t first = 128 * (tsr_chroma_sample(pair, 0, layout) - 128);
    const int32_t second = 128 * (tsr_chroma_sample(pair, 1, layout) - 128);
    for (size_t i = 0; i < 3; i++)
        out[i] = to_byte(luma + tsr_mul_q15(first, conversion->chroma[i][0]) +
                         tsr_mul_q15(second, conversion->chroma[i][1]));
    if (channels == 4)
        out[3] = UINT8_MAX;
}

TSR_INLINE void convert(const tsr_conversion *conversion, const tsr_source_row *row,
                        uint8_t *destination, size_t count, tsr_source_layout layout,
                        size_t channels)
{
    /* Copies that the stores cannot alias. */
    const tsr_conversion own_conversion = *conversion;
    const tsr_source_row own_row = *row;
    for (size_t x = 0; x < count; x++) {
        uint8_t *out = destination + x * channels;
        if (tsr_layout_is_yuv(layout))
            from_yuv(&own_conversion, own_row, x, out, layout, channels);
        else
            from_rgb(tsr_source_row_from(own_row, layout, x).planes[0], out, layout, channels);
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

const tsr_convert_kernels tsr_scalar_convert = {to_1, to_3, to_4};
