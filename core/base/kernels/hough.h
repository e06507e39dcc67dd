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

/* Blocks of eight steps along a walk, through strips of points as core/ops/hough_segments.h lays
 * them out. Positions have 16 bits of fraction. */
typedef struct tsr_block_run {
    const uint16_t *words; /* the first block's first step in strip 0 */
    size_t stride;         /* from strip to strip */
    uint64_t position;     /* from the start of strip 0; at least 7 pixels at every block */
    int32_t slope;         /* at most 1 in size */
} tsr_block_run;

typedef struct tsr_hough_kernels {
    void (*vote)(const tsr_edge_point *points, size_t count, const tsr_ballot *ballot);

    /* The hits of each block, as jobs/hough_segments.h defines them. Reads the strip that holds a
     * block's position, or with a negative slope that position less 7 pixels. */
    void (*count_hits)(const tsr_block_run *run, uint8_t *hits, size_t count);
} tsr_hough_kernels;

#endif
