#include "core/backend/kernels/stretch.h"

static void stretch(const tsr_fixed_stretch *line, const uint16_t *values, uint8_t *levels,
                    size_t count)
{
    for (size_t x = 0; x < count; x++)
        levels[x] = tsr_stretched(line, values[x]);
}

static size_t find_outside(const uint16_t *values, uint16_t low, uint16_t high, bool skips_zeros,
                           size_t count)
{
    size_t x = 0;
    while (x < count && ((values[x] >= low && values[x] <= high) || (skips_zeros && !values[x])))
        x++;
    return x;
}

const tsr_stretch_kernels tsr_scalar_stretch = {.stretch = stretch, .find_outside = find_outside};
