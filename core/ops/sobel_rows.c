#include "core/ops/sobel_rows.h"

tsr_sobel_rows tsr_take_sobel_rows(tsr_arena *arena, const tsr_kernels *kernels,
                                   const tsr_image *source, int32_t size, tsr_border border,
                                   int32_t border_value)
{
    tsr_sobel_rows sobel = {.kernels = kernels->sobel, .width = source->width, .size = size};
    /* The smoothing weights add up to 2^(size - 1), those of the derivative to 0. */
    sobel.smoothed_constant = (int16_t)(border_value << (size - 1));
    sobel.source = tsr_take_bordered_rows(arena, source, border, border_value);
    sobel.smoothed = tsr_take_with_margin(arena, source->width, size / 2, sizeof(int16_t));
    sobel.derived = tsr_take_with_margin(arena, source->width, size / 2, sizeof(int16_t));
    return sobel;
}

TSR_INLINE void sobel_row(const tsr_sobel_rows *sobel, int32_t y, int32_t margin, void *dx,
                          void *dy, int32_t size)
{
    static const int16_t derived_constant = 0;
    const int32_t width = sobel->width;
    const tsr_border border = sobel->source.border;
    const uint8_t *rows[TSR_MAX_GRADIENT];

    tsr_gather_rows(&sobel->source, y - size / 2, size, rows);
    sobel->kernels->vertical[tsr_index_of_size(size)](rows, sobel->smoothed, sobel->derived,
                                                      (size_t)width);
    tsr_pad_row(sobel->smoothed, width, size / 2, sizeof(int16_t), border,
                &sobel->smoothed_constant);
    tsr_pad_row(sobel->derived, width, size / 2, sizeof(int16_t), border, &derived_constant);
    sobel->kernels->horizontal[tsr_index_of_size(size)](
        sobel->smoothed + margin, sobel->derived + margin, dx, dy, (size_t)(width - 2 * margin));
}

void tsr_sobel_row(const tsr_sobel_rows *sobel, int32_t y, int32_t margin, void *dx, void *dy)
{
    /* The usual size gets a copy without loops, since a row of it is only some 1,000 instructions.
     */
    if (sobel->size == 3)
        sobel_row(sobel, y, margin, dx, dy, 3);
    else
        sobel_row(sobel, y, margin, dx, dy, sobel->size);
}
