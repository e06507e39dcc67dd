/* The colour matrix and range of video, as readers and writers choose them. */
#ifndef TARSIER_CAMERA_COLOR_SPACE_H
#define TARSIER_CAMERA_COLOR_SPACE_H

#include <tarsier/image.h>

/* What GStreamer and players take video for that does not name its matrix. */
static inline bool tsr_usually_bt709(int64_t height)
{
    return height > 576;
}

static inline tsr_color_space tsr_color_space_of(bool is_bt709, bool is_full_range)
{
    if (is_bt709)
        return is_full_range ? TSR_BT709_FULL : TSR_BT709_LIMITED;
    return is_full_range ? TSR_BT601_FULL : TSR_BT601_LIMITED;
}

static inline bool tsr_is_bt709(tsr_color_space space)
{
    return space == TSR_BT709_LIMITED || space == TSR_BT709_FULL;
}

static inline bool tsr_is_full_range(tsr_color_space space)
{
    return space == TSR_BT601_FULL || space == TSR_BT709_FULL;
}

/* TSR_GRAY8 has no range of its own, so grey video that runs from 16 to 235 is stretched. */
static inline void tsr_expand_limited_gray(const tsr_image *gray)
{
    for (int32_t y = 0; y < gray->height; y++) {
        uint8_t *row = (uint8_t *)gray->planes[0].data + y * gray->planes[0].stride;
        for (int32_t x = 0; x < gray->width; x++) {
            const int level = row[x] < 16 ? 0 : ((row[x] - 16) * 255 + 109) / 219;
            row[x] = (uint8_t)(level < 255 ? level : 255);
        }
    }
}

#endif
