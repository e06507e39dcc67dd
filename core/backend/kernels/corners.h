#ifndef TARSIER_CORE_BACKEND_KERNELS_CORNERS_H
#define TARSIER_CORE_BACKEND_KERNELS_CORNERS_H

#include <tarsier/status.h>

/* Scores here are never NaN or subnormal, and only positive ones matter. */
typedef struct tsr_corners_kernels {
    /* The largest score where `mask` is not 0, but at least 0. A NULL mask allows all. */
    float (*best)(const float *scores, const uint8_t *mask, size_t count);

    /* Lists in order, and counts, each x at which `row` is above `threshold` (0 or more), above its
     * four neighbours earlier in raster order, and not below the later four. No two peaks touch, so
     * there are at most (count + 1) / 2. Reads one score beyond both ends of the three rows. */
    size_t (*peaks)(const float *above, const float *row, const float *below, float threshold,
                    uint16_t *columns, size_t count);
} tsr_corners_kernels;

extern const tsr_corners_kernels tsr_scalar_corners;

#endif
