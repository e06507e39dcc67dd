#ifndef TARSIER_CORE_BACKEND_KERNELS_FAST_H
#define TARSIER_CORE_BACKEND_KERNELS_FAST_H

#include <tarsier/status.h>

#define TSR_FAST_RADIUS 3
#define TSR_FAST_CIRCLE 16
#define TSR_FAST_ARC 9

/* Where pixel i of the circle lies, clockwise from the top, in an image with this stride. */
static inline ptrdiff_t tsr_fast_offset(size_t i, ptrdiff_t stride)
{
    static const int32_t sines[TSR_FAST_CIRCLE] = {0, 1,  2,  3,  3,  3,  2,  1,
                                                   0, -1, -2, -3, -3, -3, -2, -1};
    return sines[i % TSR_FAST_CIRCLE] - sines[(i + 4) % TSR_FAST_CIRCLE] * stride;
}

typedef struct tsr_fast_kernels {
    /* A pixel's contrast is the most by which all nine of some arc are brighter, or all darker. Its
     * score is one less if the contrast is above `threshold`, and otherwise 0. Reads three pixels
     * beyond the row in every direction. */
    void (*score)(const uint8_t *row, ptrdiff_t stride, uint8_t threshold, uint8_t *scores,
                  size_t count);

    /* Lists in order, and counts, each x at which `row` is above all eight neighbours. Reads one
     * score beyond both ends of the three rows. */
    size_t (*peaks)(const uint8_t *above, const uint8_t *row, const uint8_t *below,
                    uint16_t *columns, size_t count);
} tsr_fast_kernels;

extern const tsr_fast_kernels tsr_scalar_fast;

#endif
