/* Sobel one row at a time, for the operations that fuse it with what follows. */
#ifndef TARSIER_CORE_OPS_FILTER_SOBEL_ROWS_H
#define TARSIER_CORE_OPS_FILTER_SOBEL_ROWS_H

#include "core/backend/kernels.h"
#include "core/base/border.h"

typedef struct tsr_sobel_rows {
    const tsr_sobel_kernels *kernels;
    tsr_bordered_rows source;
    int32_t width;
    int32_t size;
    int16_t smoothed_constant;
    int16_t *smoothed, *derived;
} tsr_sobel_rows;

static inline tsr_format tsr_gradient_format(int32_t size)
{
    return size == 7 ? TSR_S32 : TSR_S16;
}

tsr_sobel_rows tsr_take_sobel_rows(tsr_arena *arena, const tsr_kernels *kernels,
                                   const tsr_image *source, int32_t size, tsr_border border,
                                   int32_t border_value);

/* Writes the gradients of row y, less `margin` pixels at each end, from the start of dx and dy. The
 * margin is 0 or size / 2. */
void tsr_sobel_row(const tsr_sobel_rows *sobel, int32_t y, int32_t margin, void *dx, void *dy);

#endif
