#ifndef TARSIER_CORE_BASE_KERNELS_HOUGH_H
#define TARSIER_CORE_BASE_KERNELS_HOUGH_H

#include <tarsier/status.h>

/* The rows of this many angles stay in cache together, and their votes never wait for each other.
 */
#define TSR_BALLOT_ANGLES 8

typedef struct tsr_edge_point {
    uint16_t x, y;
} tsr_edge_point;

/* A square of points: bit 8 * j + i stands for (x + i, y + j). */
#define TSR_PATCH_SIDE 8
typedef struct tsr_edge_patch {
    uint64_t bits;
    uint32_t x, y;
} tsr_edge_patch;

/* The columns that a patch can reach, if none is narrower than a pixel. */
#define TSR_PATCH_COLUMNS 12

/* Returns the end of the list. */
static inline tsr_edge_point *tsr_list_patch(tsr_edge_patch patch, tsr_edge_point *points)
{
    for (uint64_t bits = patch.bits; bits; bits &= bits - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(bits);
        *points++ = (tsr_edge_point){(uint16_t)(patch.x + bit % TSR_PATCH_SIDE),
                                     (uint16_t)(patch.y + bit / TSR_PATCH_SIDE)};
    }
    return points;
}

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

    /* Like vote(), at a cost that does not grow with the points in a patch. As signed numbers, the
     * weights of a row are together at most 1.5 << shift in size, and the sum must not wrap between
     * the pixels of a patch. May add 0 to the TSR_PATCH_COLUMNS cells from a patch's first. */
    void (*vote_patches)(const tsr_edge_patch *patches, size_t count, const tsr_ballot *ballot);
} tsr_hough_kernels;

#endif
