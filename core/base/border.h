/* What drivers use to see beyond an image's edge. TSR_BORDER_UNDEFINED replicates here; it differs
 * only in the window that is written. */
#ifndef TARSIER_CORE_BASE_BORDER_H
#define TARSIER_CORE_BASE_BORDER_H

#include "core/base/common.h"
#include "core/base/scratch.h"

#include <string.h>

/* The index inside [0, length) that stands for any `index`, or -1 for the border's constant. */
static inline int32_t tsr_border_index(int32_t index, int32_t length, tsr_border border)
{
    if (__builtin_expect((uint32_t)index < (uint32_t)length, 1))
        return index;
    if (border == TSR_BORDER_CONSTANT)
        return -1;
    if (border != TSR_BORDER_REFLECT || length == 1)
        return index < 0 ? 0 : length - 1;
    /* A kernel larger than the image reflects more than once. */
    while ((uint32_t)index >= (uint32_t)length)
        index = index < 0 ? -index : 2 * (length - 1) - index;
    return index;
}

/* The pixels of `image` that an operation with this reach writes. */
static inline tsr_window tsr_written_window(const tsr_image *image, tsr_border border,
                                            int32_t radius_x, int32_t radius_y)
{
    const tsr_window whole = tsr_image_window(image);
    return border == TSR_BORDER_UNDEFINED ? tsr_window_shrink(whole, radius_x, radius_y) : whole;
}

/* Fills `radius` pixels of margin on both sides of a scratch row. `constant` is one pixel. */
TSR_INLINE void tsr_pad_row(void *row, int32_t width, int32_t radius, size_t pixel_bytes,
                            tsr_border border, const void *constant)
{
    const ptrdiff_t step = (ptrdiff_t)pixel_bytes;
    uint8_t *first = row;
    uint8_t *last = first + (width - 1) * step;
    for (int32_t distance = 1; distance <= radius; distance++) {
        /* Borders are symmetric, so one index serves both ends. */
        const int32_t inward = tsr_border_index(-distance, width, border);
        memcpy(first - distance * step, inward < 0 ? constant : first + inward * step, pixel_bytes);
        memcpy(last + distance * step, inward < 0 ? constant : last - inward * step, pixel_bytes);
    }
}

/* The rows of an image, continued above and below by its border. */
typedef struct tsr_bordered_rows {
    tsr_iterator rows;
    int32_t height;
    tsr_border border;
    const void *constant_row;
} tsr_bordered_rows;

/* Takes a row of scratch if the border is constant, and sets each of its bytes to `value`. */
tsr_bordered_rows tsr_take_bordered_rows(tsr_arena *arena, const tsr_image *image,
                                         tsr_border border, int32_t value);

static inline const void *tsr_bordered_row(const tsr_bordered_rows *source, int32_t y)
{
    const int32_t inside = tsr_border_index(y, source->height, source->border);
    return inside < 0 ? source->constant_row : tsr_row(source->rows, inside);
}

/* Sets rows[0 .. count) to the rows from `top` down. */
TSR_INLINE void tsr_gather_rows(const tsr_bordered_rows *source, int32_t top, int32_t count,
                                const uint8_t **rows)
{
    if (top < 0 || top + count > source->height) {
        for (int32_t i = 0; i < count; i++)
            rows[i] = tsr_bordered_row(source, top + i);
        return;
    }
    const uint8_t *first = tsr_row(source->rows, top);
    for (int32_t i = 0; i < count; i++)
        rows[i] = first + i * source->rows.stride;
}

#endif
