#include "core/ops/filter/sobel_rows.h"

tsr_sobel_rows tsr_take_sobel_rows(tsr_arena *arena, const tsr_kernels *kernels,
                                   const tsr_image *source, int32_t size, tsr_border border,
                                   int32_t border_value)
{
    tsr_sobel_rows sobel = {.kernels = kernels->sobel, .width = source->width, .size = size};
    /* The smoothing weights add up to 2^(size - 1), those of the derivative to 0. */
    sobel.smoothed_constant = (int16_t)(border_value << (size - 1));
    sobel.source = tsr_take_bordered_rows(arena, source, border, border_value);
    if (size > 3) {
        sobel.smoothed = tsr_take_with_margin(arena, source->width, size / 2, sizeof(int16_t));
        sobel.derived = tsr_take_with_margin(arena, source->width, size / 2, sizeof(int16_t));
    }
    return sobel;
}

TSR_INLINE tsr_sobel_column bordered_column(const tsr_sobel_rows *sobel, const uint8_t *const *rows,
                                            int32_t x)
{
    const int32_t inside = tsr_border_index(x, sobel->width, sobel->source.border);
    return inside < 0 ? (tsr_sobel_column){sobel->smoothed_constant, 0}
                      : tsr_sobel_3_column(rows, (size_t)inside);
}

TSR_INLINE void end_pixel(const tsr_sobel_rows *sobel, const uint8_t *const *rows, int32_t x,
                          int16_t *dx, int16_t *dy)
{
    tsr_sobel_3_of_columns(bordered_column(sobel, rows, x - 1), tsr_sobel_3_column(rows, (size_t)x),
                           bordered_column(sobel, rows, x + 1), dx + x, dy + x);
}

static void row_in_one_pass(const tsr_sobel_rows *sobel, int32_t y, int32_t margin, int16_t *dx,
                            int16_t *dy)
{
    const uint8_t *rows[3];
    tsr_gather_rows(&sobel->source, y - 1, 3, rows);
    if (sobel->width > 2)
        sobel->kernels->both_3(rows, dx + 1 - margin, dy + 1 - margin, (size_t)sobel->width - 2);
    if (margin == 0) {
        end_pixel(sobel, rows, 0, dx, dy);
        end_pixel(sobel, rows, sobel->width - 1, dx, dy);
    }
}

static void row_in_two_passes(const tsr_sobel_rows *sobel, int32_t y, int32_t margin, void *dx,
                              void *dy)
{
    static const int16_t derived_constant = 0;
    const int32_t size = sobel->size == 5 ? 5 : 7; /* or gcc 14 fears that `rows` stays unset */
    const int32_t width = sobel->width;
    const tsr_border border = sobel->source.border;
    const uint8_t *rows[TSR_MAX_GRADIENT];

    tsr_gather_rows(&sobel->source, y - size / 2, size, rows);
    sobel->kernels->vertical[tsr_index_of_5_or_7(size)](rows, sobel->smoothed, sobel->derived,
                                                        (size_t)width);
    tsr_pad_row(sobel->smoothed, width, size / 2, sizeof(int16_t), border,
                &sobel->smoothed_constant);
    tsr_pad_row(sobel->derived, width, size / 2, sizeof(int16_t), border, &derived_constant);
    sobel->kernels->horizontal[tsr_index_of_5_or_7(size)](
        sobel->smoothed + margin, sobel->derived + margin, dx, dy, (size_t)(width - 2 * margin));
}

void tsr_sobel_row(const tsr_sobel_rows *sobel, int32_t y, int32_t margin, void *dx, void *dy)
{
    if (sobel->size == 3)
        row_in_one_pass(sobel, y, margin, dx, dy);
    else
        row_in_two_passes(sobel, y, margin, dx, dy);
}
