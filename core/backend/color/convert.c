/* The constants of a conversion, which every back end takes from here. */
#include "core/backend/jobs/convert.h"
#include "core/base/color.h"

/* Gains in multiples of 2^-13, so that the compiler does all the rounding. */
#define GAIN(value) (int16_t)((value)*8192 + 0.5)
#define YUV_GAINS(red, blue, luma_range, chroma_range)                                   \
    {                                                                                    \
        GAIN(255.0 / (luma_range)), GAIN(510.0 / (chroma_range) * (1 - (red))),          \
            GAIN(510.0 / (chroma_range) * (1 - (blue))),                                 \
            GAIN(510.0 / (chroma_range) * (1 - (blue)) * (blue) / (1 - (red) - (blue))), \
            GAIN(510.0 / (chroma_range) * (1 - (red)) * (red) / (1 - (red) - (blue)))    \
    }

typedef struct yuv_gains {
    int16_t luma, red_by_v, blue_by_u, less_green_by_u, less_green_by_v;
} yuv_gains;

static const yuv_gains gains_of_space[] = {
    [TSR_BT601_LIMITED] = YUV_GAINS(0.299, 0.114, 219, 224),
    [TSR_BT601_FULL] = YUV_GAINS(0.299, 0.114, 255, 255),
    [TSR_BT709_LIMITED] = YUV_GAINS(0.2126, 0.0722, 219, 224),
    [TSR_BT709_FULL] = YUV_GAINS(0.2126, 0.0722, 255, 255),
};

static tsr_source_layout layout_of(tsr_format source, tsr_format destination)
{
    const bool swapped = tsr_has_blue_first(source) != tsr_has_blue_first(destination);
    switch (source) {
    case TSR_RGB:
    case TSR_BGR:
        return swapped ? TSR_FROM_3_SWAPPED : TSR_FROM_3;
    case TSR_RGBA:
    case TSR_BGRA:
        return swapped ? TSR_FROM_4_SWAPPED : TSR_FROM_4;
    case TSR_NV12:
    case TSR_NV21:
        return TSR_FROM_SEMIPLANAR;
    case TSR_I420:
        return TSR_FROM_PLANAR;
    case TSR_YUYV:
        return TSR_FROM_YUYV;
    case TSR_UYVY:
        return TSR_FROM_UYVY;
    default:
        return TSR_FROM_GRAY;
    }
}

tsr_conversion tsr_plan_conversion(const tsr_image *source, tsr_format destination)
{
    tsr_conversion conversion = {.layout = layout_of(source->format, destination)};
    if (!tsr_layout_is_yuv(conversion.layout))
        return conversion;

    const tsr_color_space space = source->color_space;
    const yuv_gains gains = gains_of_space[space];
    const int32_t black = tsr_is_full_range(space) ? 0 : 16;
    conversion.luma_gain = gains.luma;
    conversion.luma_offset =
        (int16_t)((1 << (TSR_YUV_FRACTION_BITS - 1)) - tsr_mul_q15(128 * black, gains.luma));

    const size_t red = tsr_has_blue_first(destination) ? 2 : 0;
    const size_t u = source->format == TSR_NV21 ? 1 : 0;
    conversion.chroma[red][1 - u] = gains.red_by_v;
    conversion.chroma[1][u] = (int16_t)-gains.less_green_by_u;
    conversion.chroma[1][1 - u] = (int16_t)-gains.less_green_by_v;
    conversion.chroma[2 - red][u] = gains.blue_by_u;
    return conversion;
}
