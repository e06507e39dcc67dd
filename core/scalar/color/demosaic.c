#include "core/backend/kernels/demosaic.h"

static void interpolate(const tsr_mosaic_row *row, uint8_t *restrict pixels, size_t count)
{
    const size_t own = row->own_color_is_first ? 0 : 2, other = 2 - own;
    for (size_t x = 0; x < count; x++, pixels += 3) {
        const tsr_mosaic_row at = tsr_mosaic_row_from(*row, x);
        const int32_t across = at.middle[-1] + at.middle[1], down = at.above[0] + at.below[0];
        if (at.starts_with_green) {
            pixels[own] = (uint8_t)((across + 1) >> 1);
            pixels[1] = at.middle[0];
            pixels[other] = (uint8_t)((down + 1) >> 1);
        } else {
            const int32_t diagonal = at.above[-1] + at.above[1] + at.below[-1] + at.below[1];
            pixels[own] = at.middle[0];
            pixels[1] = (uint8_t)((across + down + 2) >> 2);
            pixels[other] = (uint8_t)((diagonal + 2) >> 2);
        }
    }
}

const tsr_demosaic_kernels tsr_scalar_demosaic = {.interpolate = interpolate};
