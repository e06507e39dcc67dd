/* Small questions about images and their formats. */
#ifndef TARSIER_CLI_FORMATS_H
#define TARSIER_CLI_FORMATS_H

#include "board/cli/fail.h"

/* One channel of more than 8 bits. */
static inline bool is_deep(tsr_format format)
{
    return format == TSR_GRAY16 || format == TSR_S16 || format == TSR_S32 || format == TSR_F32;
}

static inline bool has_one_channel(tsr_format format)
{
    return format == TSR_GRAY8 || is_deep(format);
}

static inline bool has_alpha(tsr_format format)
{
    return format == TSR_RGBA || format == TSR_BGRA;
}

static inline bool is_yuv(tsr_format format)
{
    return tsr_format_planes(format) > 1 || format == TSR_YUYV || format == TSR_UYVY;
}

static inline bool is_full_range(tsr_color_space space)
{
    return space == TSR_BT601_FULL || space == TSR_BT709_FULL;
}

static inline tsr_image crop(const tsr_image *image, tsr_window region)
{
    tsr_image view;
    tsr_error error;
    check_error(tsr_image_view(image, region, &view, &error), &error);
    return view;
}

#endif
