/* The channels that a range is tested on. From RGB, with / rounding down:
 *
 *   Y = (77 R + 150 G + 29 B + 128) / 256
 *   U = (128 B - 43 R - 85 G + 32895) / 256      each sum lies in 0 .. 65535
 *   V = (128 R - 107 G - 21 B + 32895) / 256
 *
 *   value      v = max(R, G, B), with the spread d = v - min(R, G, B)
 *   saturation (255 d + v / 2) / v
 *   hue        ((30 (G - B) + d / 2) / d) mod 180 if R is v; else with B - R and 60 more if G is v;
 *              else with R - G and 120 more
 *
 * A divisor of 0 counts as 1. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_RANGE_H
#define TARSIER_CORE_BACKEND_KERNELS_RANGE_H

#include "core/backend/kernels/convert.h"

enum {
    TSR_HUES = 180,
    TSR_HUES_PER_SIXTH = TSR_HUES / 6,
    TSR_CHROMA_OFFSET = 32895
};

/* Channel i is in range if it is low[i] plus 0 to extent[i]. For hue that counts modulo TSR_HUES,
 * which both are below; for the others their sum is 255 at most. */
typedef struct tsr_bounds {
    uint8_t low[3], extent[3];
} tsr_bounds;

/* Writes 255 for each of `count` pixels that is in range, and 0 for the others. */
typedef void (*tsr_range_kernel)(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *marks,
                                 size_t count);

typedef struct tsr_range_kernels {
    tsr_range_kernel gray;
    tsr_range_kernel rgb, rgb_as_yuv, rgb_as_hsv; /* pixels are R, G, B */

    /* The same for stored samples, with chroma in the source's order. An odd count reads a whole
     * last group of chroma. */
    void (*yuv)(const tsr_bounds *bounds, const tsr_source_row *row, tsr_source_layout layout,
                uint8_t *marks, size_t count);

    /* Clears the marks where the mask is 0. */
    void (*apply_mask)(const uint8_t *mask, uint8_t *marks, size_t count);

    /* The range is `low` plus 0 to `extent`, and ends at 65535 at most. */
    void (*gray16)(uint16_t low, uint16_t extent, const uint16_t *pixels, uint8_t *marks,
                   size_t count);
} tsr_range_kernels;

extern const tsr_range_kernels tsr_scalar_range;

#endif
