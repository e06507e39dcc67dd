#ifndef TARSIER_CORE_BACKEND_KERNELS_CIRCLES_H
#define TARSIER_CORE_BACKEND_KERNELS_CIRCLES_H

#include <tarsier/status.h>

/* A pixel's votes: for each of so many spans of radii, a bit for each of 16 directions. */
#define TSR_CIRCLE_SPANS 4

struct tsr_rim;
struct tsr_rim_edges;
struct tsr_rim_misfits;

typedef struct tsr_circles_kernels {
    /* Counts the directions that voted in each square of 2x2 pixels, less `floor` and at least 0.
     * `count` is of spans, and one more pixel of both rows is read. */
    void (*count_directions)(const uint16_t *upper, const uint16_t *lower, uint8_t floor,
                             uint8_t *counts, size_t count);

    /* For the first `count` rays, of at most TSR_RIM_RAYS; see hough/circles_rim.h. Closeness falls
     * from 1 along a parabola, and is 0 from its limit on. */
    void (*measure_misfits)(const struct tsr_rim *rim, const struct tsr_rim_edges *edges,
                            float distance_limit, float sine_limit, struct tsr_rim_misfits *misfits,
                            size_t count);
} tsr_circles_kernels;

extern const tsr_circles_kernels tsr_scalar_circles;

#endif
