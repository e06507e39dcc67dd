#ifndef TARSIER_CORE_BACKEND_KERNELS_HOUGH_H
#define TARSIER_CORE_BACKEND_KERNELS_HOUGH_H

#include <tarsier/status.h>

/* Angles vote in groups of this many. Their rows fit in the cache together, and since the rows
 * differ, no increment has to wait for the one before. */
#define TSR_GROUP_ANGLES 8

typedef struct tsr_edge_point {
    uint16_t x, y;
} tsr_edge_point;

/* A square of points: bit 8 * j + i stands for (x + i, y + j). */
#define TSR_PATCH_SIDE 8
typedef struct tsr_edge_patch {
    uint32_t x, y;
    uint64_t bits;
} tsr_edge_patch;

/* The most bins that a patch's votes can span, if rho_step is 1 or more. */
#define TSR_PATCH_COLUMNS 12

/* Appends a patch's points to a list, and returns its new end. */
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
typedef struct tsr_angle_group {
    uint32_t x_weights[TSR_GROUP_ANGLES], y_weights[TSR_GROUP_ANGLES], offsets[TSR_GROUP_ANGLES];
    uint32_t *rows[TSR_GROUP_ANGLES];
    int32_t shift;
    size_t wanted_rows; /* those after them are dummies, which a kernel may skip */
} tsr_angle_group;

/* What count_hits() may keep for the next walk with the same slope. */
#define TSR_NO_SLOPE INT32_MIN
typedef struct tsr_block_patterns {
    uint16_t masks[32][8];
    int32_t slope; /* TSR_NO_SLOPE at first */
} tsr_block_patterns;

/* Blocks of eight steps along a walk, through strips of points as core/ops/hough/hough_segments.h
 * lays them out. Positions have 16 bits of fraction. */
typedef struct tsr_block_run {
    const uint16_t *words; /* the first block's first step in strip 0 */
    size_t stride;         /* from strip to strip */
    uint64_t position;     /* from the start of strip 0; at least 7 pixels at every block */
    int32_t slope;         /* at most 1 in size */
    tsr_block_patterns *patterns;
} tsr_block_run;

typedef struct tsr_hough_kernels {
    void (*vote)(const tsr_edge_point *points, size_t count, const tsr_angle_group *group);

    /* The hits of each block, as jobs/hough_segments.h defines them. Reads the strip that holds a
     * block's position, or with a negative slope that position less 7 pixels. */
    void (*count_hits)(const tsr_block_run *run, uint8_t *hits, size_t count);

    /* Like vote(), at a cost that does not grow with the points in a patch. `transposed` has the
     * same patches with x and y exchanged. As signed numbers, the weights of a row are together at
     * most 1.5 << shift in size, and the sum must not wrap for any pixel of a patch. May add 0 to
     * the TSR_PATCH_COLUMNS cells from a patch's first. */
    void (*vote_patches)(const tsr_edge_patch *patches, const tsr_edge_patch *transposed,
                         size_t count, const tsr_angle_group *group);

    /* Lists the columns from `first` to before `end` whose cells have `least` votes or more, more
     * than the cell before, and no fewer than the cell after. Returns their count. */
    size_t (*find_maxima)(const uint32_t *row, size_t first, size_t end, uint32_t least,
                          uint64_t *columns);
} tsr_hough_kernels;

extern const tsr_hough_kernels tsr_scalar_hough;

#endif
