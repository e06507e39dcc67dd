/* Corners to a fraction of a pixel, by the method of OpenCV's cornerSubPix. CPU only. */
#ifndef TARSIER_SUBPIXEL_H
#define TARSIER_SUBPIXEL_H

#include <tarsier/corners.h>

TSR_BEGIN_DECLS

typedef struct tsr_subpixel_params {
    uint32_t size;
    int32_t window;     /* the side of the square around a corner: odd, 3 to 63 */
    int32_t iterations; /* at most: 1 to 100 */
    float epsilon;      /* a step shorter than this many pixels is the last: 0 to 1 */
} tsr_subpixel_params;

#define TSR_SUBPIXEL_DEFAULTS                      \
    {                                              \
        sizeof(tsr_subpixel_params), 11, 30, 0.01f \
    }

/* Moves each corner of a TSR_GRAY8 image to where the edges in its window meet. One stays where it
 * is if they meet nowhere, outside the image or outside the window that it started with. Scores and
 * order do not change. Corners must lie on a pixel, so at most half of one beyond the outer
 * centres, and may be NULL if `count` is 0. */
TSR_API tsr_status tsr_subpixel(tsr_context *context, const tsr_image *source,
                                const tsr_subpixel_params *params, tsr_corner *corners,
                                size_t count);

TSR_END_DECLS

#endif
