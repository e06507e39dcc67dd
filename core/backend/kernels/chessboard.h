#ifndef TARSIER_CORE_BACKEND_KERNELS_CHESSBOARD_H
#define TARSIER_CORE_BACKEND_KERNELS_CHESSBOARD_H

#include <tarsier/points.h>

#define TSR_SADDLE_RADIUS 3
#define TSR_SADDLE_DIAMETERS 8

/* One end of each diameter of a ring, from the right through the bottom. */
static const int8_t tsr_saddle_x[TSR_SADDLE_DIAMETERS] = {3, 3, 2, 1, 0, -1, -2, -3};
static const int8_t tsr_saddle_y[TSR_SADDLE_DIAMETERS] = {0, 1, 2, 3, 3, 3, 2, 1};

/* An edge points along a way if the sine of their angle, squared, is below this. */
#define TSR_ALIGNED_SQUARED_SINE 0.15f

/* Edges through the points x, y, which are whole, along the unit vectors dx, dy. */
typedef struct tsr_saddle_edges {
    float *x, *y, *dx, *dy;
} tsr_saddle_edges;

typedef struct tsr_chessboard_kernels {
    /* Weights 1, 2, 1 down and then across, each as (((a + c) >> 1) + b + 1) >> 1. Reads one pixel
     * beyond the row in every direction. */
    void (*smooth)(const uint8_t *row, ptrdiff_t stride, uint8_t *smoothed, size_t count);

    /* At a saddle, both ends of one diameter are brighter than the centre, and both ends of another
     * darker. The score is the lesser of those two margins, less the mean difference between
     * opposite ends, or 0. That mean is taken by halving, rounded down: of diameters i and i + 4,
     * then i and i + 2, then the last two. Reads three pixels beyond the ends of seven rows. */
    void (*score)(const uint8_t *const *rows, uint8_t *scores, size_t count);

    /* Lists in order, and counts, each x at which `row` is above the four neighbours that come
     * before it, and no lower than the other four. A drawn board has ties at every corner. Reads
     * one score beyond both ends of the three rows. */
    size_t (*peaks)(const uint8_t *above, const uint8_t *row, const uint8_t *below,
                    uint16_t *columns, size_t count);

    /* Lists in order, and counts, the edges that line up with one through `at`: both point along
     * the way w between their points. That is, the square of w.x * dy - w.y * dx is below
     * TSR_ALIGNED_SQUARED_SINE * (w.x * w.x + w.y * w.y). */
    size_t (*aligned)(const tsr_saddle_edges *edges, tsr_position at, tsr_position direction,
                      uint16_t *indices, size_t count);
} tsr_chessboard_kernels;

extern const tsr_chessboard_kernels tsr_scalar_chessboard;

#endif
