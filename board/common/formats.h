/* Small questions about images and their formats. */
#ifndef TARSIER_COMMON_FORMATS_H
#define TARSIER_COMMON_FORMATS_H

#include "board/common/checks.h"

/* One channel of more than 8 bits. */
static inline bool is_deep(tsr_format format)
{
    return tsr_format_has_one_channel(format) && format != TSR_GRAY8;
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

/* A pixel of any format of one channel. */
static inline double value_at(const tsr_image *image, int32_t x, int32_t y)
{
    const void *row = tsr_row(tsr_iterate(image), y);
    switch (image->format) {
    case TSR_GRAY16:
        return ((const uint16_t *)row)[x];
    case TSR_S16:
        return ((const int16_t *)row)[x];
    case TSR_S32:
        return ((const int32_t *)row)[x];
    case TSR_F32:
        return (double)((const float *)row)[x];
    default:
        return ((const uint8_t *)row)[x];
    }
}

#endif
