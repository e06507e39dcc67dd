#ifndef TARSIER_CORE_BASE_KERNELS_HOUGH_H
#define TARSIER_CORE_BASE_KERNELS_HOUGH_H

#include <tarsier/status.h>

/* The rows of this many angles stay in cache together, and their votes never wait for each other.
 */
#define TSR_BALLOT_ANGLES 8

typedef struct tsr_edge_point {
    uint16_t x, y;
} tsr_edge_point;

/* A point adds 1 to rows[i][(x * x_weights[i] + y * y_weights[i] + offsets[i]) >> shift] for each
 * i. The arithmetic wraps. No two rows overlap. */
typedef struct tsr_ballot {
    uint32_t x_weights[TSR_BALLOT_ANGLES], y_weights[TSR_BALLOT_ANGLES], offsets[TSR_BALLOT_ANGLES];
    uint32_t *rows[TSR_BALLOT_ANGLES];
    int32_t shift;
} tsr_ballot;

typedef struct tsr_hough_kernels {
    void (*vote)(const tsr_edge_point *points, size_t count, const tsr_ballot *ballot);
} tsr_hough_kernels;

#endif
