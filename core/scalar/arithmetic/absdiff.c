#include "core/backend/kernels/absdiff.h"

#include <stdlib.h>

static void absdiff_u8(const void *const *sources, void *destination, size_t count,
                       const void *constants)
{
    (void)constants;
    const uint8_t *a = sources[0];
    const uint8_t *b = sources[1];
    uint8_t *result = destination;
    for (size_t x = 0; x < count; x++)
        result[x] = (uint8_t)abs(a[x] - b[x]);
}

static void absdiff_u16(const void *const *sources, void *destination, size_t count,
                        const void *constants)
{
    (void)constants;
    const uint16_t *a = sources[0];
    const uint16_t *b = sources[1];
    uint16_t *result = destination;
    for (size_t x = 0; x < count; x++)
        result[x] = (uint16_t)abs(a[x] - b[x]);
}

const tsr_absdiff_kernels tsr_scalar_absdiff = {.u8 = absdiff_u8, .u16 = absdiff_u16};
