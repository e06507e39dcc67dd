/* How small a thing that moves may be, unless the user says. */
#ifndef TARSIER_COMMON_MOTION_SIZES_H
#define TARSIER_COMMON_MOTION_SIZES_H

#include <math.h>
#include <tarsier/image.h>

typedef struct motion_sizes {
    int32_t min_area, open_side, close_side;
} motion_sizes;

static inline int32_t motion_side(int32_t given, double frame_pixels, int32_t divisor)
{
    return given >= 0 ? given : (int32_t)fmin(sqrt(frame_pixels) / divisor, 63) | 1;
}

/* Sizes that are negative follow the frame's. At 640x480 they are 76, 3 and 7. */
static inline motion_sizes motion_sizes_for(const tsr_image *frame, motion_sizes given)
{
    enum {
        PIXELS_PER_MIN_AREA = 4000,
        LEAST_MIN_AREA = 16,
        SIDE_PER_OPEN = 140,
        SIDE_PER_CLOSE = 80
    };
    const double pixels = (double)frame->width * frame->height;
    const int32_t area = (int32_t)fmax(pixels / PIXELS_PER_MIN_AREA, LEAST_MIN_AREA);
    return (motion_sizes){given.min_area < 0 ? area : given.min_area,
                          motion_side(given.open_side, pixels, SIDE_PER_OPEN),
                          motion_side(given.close_side, pixels, SIDE_PER_CLOSE)};
}

#endif
