/* FAST-9 corners: pixels that are darker, or brighter, than nine in a row of the sixteen on a
 * circle of radius 3 around them. */
#ifndef TARSIER_FAST_H
#define TARSIER_FAST_H

#include <tarsier/corners.h>

TSR_BEGIN_DECLS

typedef struct tsr_fast_params {
    uint32_t size;
    int32_t threshold;     /* all nine must differ by more than this: 0 to 255 */
    float min_distance;    /* no corner is nearer than this to a stronger one in the list */
    const tsr_image *mask; /* TSR_GRAY8 of the source's size, 0 where to ignore; or NULL */
} tsr_fast_params;

#define TSR_FAST_DEFAULTS                       \
    {                                           \
        sizeof(tsr_fast_params), 20, 0.0f, NULL \
    }

/* Finds the corners of a TSR_GRAY8 image that OpenCV's FAST finds with suppression on, and stores
 * up to `capacity`, strongest first; equal scores go by row, then column. The score is the highest
 * threshold at which a pixel passes, and a corner's is above those of its eight neighbours. The
 * three outermost pixels are never corners. `corners` may be NULL if `capacity` is 0. */
TSR_API tsr_status tsr_fast(tsr_context *context, const tsr_image *source,
                            const tsr_fast_params *params, tsr_corner *corners, size_t capacity,
                            tsr_count *count);

TSR_END_DECLS

#endif
