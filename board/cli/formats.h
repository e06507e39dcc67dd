/* Small questions about images and their formats. */
#ifndef TARSIER_CLI_FORMATS_H
#define TARSIER_CLI_FORMATS_H

#include "board/cli/fail.h"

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

#endif
