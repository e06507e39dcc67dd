/* Colour spaces, and a colour as the samples of a format. */
#ifndef TARSIER_CORE_BASE_COLOR_H
#define TARSIER_CORE_BASE_COLOR_H

#include <tarsier/color.h>
#include <tarsier/image.h>

static inline bool tsr_has_blue_first(tsr_format format)
{
    return format == TSR_BGR || format == TSR_BGRA;
}

static inline bool tsr_is_full_range(tsr_color_space space)
{
    return space == TSR_BT601_FULL || space == TSR_BT709_FULL;
}

/* The weights of red and blue in luma, and the levels of the range. */
typedef struct tsr_yuv_constants {
    double red, blue, black, luma_gain, chroma_gain;
} tsr_yuv_constants;

static inline tsr_yuv_constants tsr_yuv_constants_of(tsr_color_space space)
{
    const bool is_bt709 = space == TSR_BT709_LIMITED || space == TSR_BT709_FULL;
    const bool is_full = tsr_is_full_range(space);
    return (tsr_yuv_constants){is_bt709 ? 0.2126 : 0.299, is_bt709 ? 0.0722 : 0.114,
                               is_full ? 0 : 16, is_full ? 1 : 219.0 / 255,
                               is_full ? 1 : 224.0 / 255};
}

/* For each plane, the bytes of one group of tsr_plane_layout: a pixel, a U, V pair, Y U Y V. */
typedef struct tsr_color_samples {
    uint8_t planes[3][4];
} tsr_color_samples;

/* The failure names the field, such as `name.red`. */
tsr_status tsr_check_color(tsr_error *error, const char *name, tsr_color color, tsr_format format);

/* For a colour and an image that have passed their checks: TSR_GRAY8, TSR_GRAY16, RGB or YUV. */
tsr_color_samples tsr_samples_of_color(tsr_color color, const tsr_image *image);

#endif
