#include "core/backend/kernels/pyramid.h"
#include "core/base/common.h"

static void vertical(const uint8_t *const *rows, uint16_t *even, uint16_t *odd, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        even[x] = tsr_pyramid_column(rows, 2 * x);
        odd[x] = tsr_pyramid_column(rows, 2 * x + 1);
    }
}

static void horizontal(const uint16_t *even, const uint16_t *odd, uint8_t *pixels, size_t count)
{
    for (size_t x = 0; x < count; x++, even++, odd++)
        pixels[x] =
            (uint8_t)((even[-1] + even[1] + 4 * (odd[-1] + odd[0]) + 6 * even[0] + 128) >> 8);
}

const tsr_pyramid_kernels tsr_scalar_pyramid = {.vertical = vertical, .horizontal = horizontal};
