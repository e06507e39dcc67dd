/* Rectangles of pixels, and what lies beyond an image's edge. */
#ifndef TARSIER_WINDOW_H
#define TARSIER_WINDOW_H

#include <tarsier/status.h>

TSR_BEGIN_DECLS

/* A pixel, by column and row. */
typedef struct tsr_point {
    int32_t x, y;
} tsr_point;

/* The pixels with x0 <= x < x1 and y0 <= y < y1. */
typedef struct tsr_window {
    int32_t x0, y0, x1, y1;
} tsr_window;

/* What a neighbourhood sees outside the image, shown for the row `abcd`. In a fused chain each
 * stage extends its own input; there the constant of the later stages is 0. */
typedef enum tsr_border {
    TSR_BORDER_REFLECT = 0,   /* cb|abcd|cb, OpenCV's BORDER_REFLECT_101 */
    TSR_BORDER_REPLICATE = 1, /* aa|abcd|dd */
    TSR_BORDER_CONSTANT = 2,  /* vv|abcd|vv, with the parameters' `border_value` in every channel */
    TSR_BORDER_UNDEFINED = 3  /* only the operation's valid region is written */
} tsr_border;

static inline int32_t tsr_window_width(tsr_window window)
{
    return window.x1 - window.x0;
}

static inline int32_t tsr_window_height(tsr_window window)
{
    return window.y1 - window.y0;
}

static inline bool tsr_window_is_empty(tsr_window window)
{
    return window.x1 <= window.x0 || window.y1 <= window.y0;
}

/* The window without a margin on each side; all zero if nothing is left. */
TSR_API tsr_window tsr_window_shrink(tsr_window window, int32_t margin_x, int32_t margin_y);

/* Stripe `index` of `count` stripes of whole rows, top to bottom. Heights differ by at most 1. */
TSR_API tsr_window tsr_window_stripe(tsr_window window, int32_t index, int32_t count);

TSR_END_DECLS

#endif
