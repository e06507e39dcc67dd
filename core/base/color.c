#include "core/base/color.h"

#include "core/base/check.h"

tsr_color tsr_color_hex(uint32_t rgb)
{
    return (tsr_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, UINT8_MAX};
}

tsr_color tsr_palette_color(uint64_t number)
{
    static const uint32_t colors[] = {0xff4040, 0x40ff60, 0x40a0ff, 0xffe030, 0xff50f0, 0x30f0f0,
                                      0xff9020, 0xa880ff, 0xb8f030, 0xff90a8, 0x20c090, 0xc0dcff,
                                      0xd0a060, 0xd040ff, 0xb0ffc0, 0x7078ff, 0xfff0b0};
    return tsr_color_hex(colors[number % TSR_COUNT_OF(colors)]);
}

tsr_status tsr_check_color(tsr_error *error, const char *name, tsr_color color, tsr_format format)
{
    static const char fields[][6] = {"red", "green", "blue", "alpha"};
    const int32_t values[] = {color.red, color.green, color.blue, color.alpha};
    for (size_t i = 0; i < TSR_COUNT_OF(values); i++) {
        const int32_t most = format == TSR_GRAY16 && i < 3 ? UINT16_MAX : UINT8_MAX;
        if (values[i] < 0 || values[i] > most)
            return TSR_FAIL(error, TSR_ERROR_INVALID, "%s.%s is %d; it must be 0 to %d", name,
                            fields[i], values[i], most);
    }
    return TSR_OK;
}

static double luma_of(tsr_color color, double red_weight, double blue_weight)
{
    return color.green + red_weight * (color.red - color.green) +
           blue_weight * (color.blue - color.green);
}

static uint8_t rounded(double value)
{
    return (uint8_t)tsr_min((int32_t)(value + 0.5), UINT8_MAX);
}

static tsr_color_samples yuv_samples(tsr_color color, const tsr_image *image)
{
    const tsr_yuv_constants space = tsr_yuv_constants_of(image->color_space);
    const double luma = luma_of(color, space.red, space.blue);
    const uint8_t y = rounded(space.black + luma * space.luma_gain);
    const uint8_t u = rounded(128 + space.chroma_gain / 2 * (color.blue - luma) / (1 - space.blue));
    const uint8_t v = rounded(128 + space.chroma_gain / 2 * (color.red - luma) / (1 - space.red));
    switch (image->format) {
    case TSR_NV12:
        return (tsr_color_samples){{{y}, {u, v}}};
    case TSR_NV21:
        return (tsr_color_samples){{{y}, {v, u}}};
    case TSR_YUYV:
        return (tsr_color_samples){{{y, u, y, v}}};
    case TSR_UYVY:
        return (tsr_color_samples){{{u, y, v, y}}};
    default:
        return (tsr_color_samples){{{y}, {u}, {v}}};
    }
}

tsr_color_samples tsr_samples_of_color(tsr_color color, const tsr_image *image)
{
    const tsr_format format = image->format;
    if (tsr_format_is_yuv(format))
        return yuv_samples(color, image);
    if (tsr_format_is_rgb(format)) {
        const bool is_swapped = tsr_has_blue_first(format);
        return (tsr_color_samples){
            {{(uint8_t)(is_swapped ? color.blue : color.red), (uint8_t)color.green,
              (uint8_t)(is_swapped ? color.red : color.blue), (uint8_t)color.alpha}}};
    }
    const uint16_t gray = (uint16_t)(luma_of(color, 0.299, 0.114) + 0.5);
    tsr_color_samples samples = {{{(uint8_t)gray}}};
    if (format == TSR_GRAY16)
        memcpy(samples.planes[0], &gray, sizeof gray);
    return samples;
}
