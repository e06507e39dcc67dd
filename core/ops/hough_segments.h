/* What the parts of the CPU's search for segments share. jobs/hough_segments.h has the terms. */
#ifndef TARSIER_CORE_OPS_HOUGH_SEGMENTS_H
#define TARSIER_CORE_OPS_HOUGH_SEGMENTS_H

#include "core/base/jobs/hough_segments.h"
#include "core/ops/hough_votes.h"

/* The empty pixels before b = 0. Half as many again follow the last. */
#define TSR_STRIP_MARGIN 16

/* The unbroken run of points at or beside the middle one of nine pixels, for each pattern of them.
 */
#define TSR_RUN_PATTERNS 512
typedef struct tsr_run_of_points {
    int8_t middle; /* in half pixels from that of the nine */
    uint8_t width;
} tsr_run_of_points;

void tsr_tabulate_runs(tsr_run_of_points runs[TSR_RUN_PATTERNS]);

/* The points, laid out for walks of one orientation: strips 16 pixels wide that overlap by half, so
 * that the steps of a block lie in eight words in a row. Bit i of words[j * stride + a] is
 * point(a, 8j + i - TSR_STRIP_MARGIN). */
typedef struct tsr_strips {
    uint16_t *words;
    int32_t stride;
    int32_t length, breadth; /* of the image, along a and b */
    uint8_t *needs;          /* by [(b + TSR_STRIP_MARGIN) / 16][a / 16] */
    int32_t needs_stride;
    /* By [rows - 1][the first row][a / 64]: the least of the needs that eight blocks can meet. */
    uint8_t *least_needs;
    tsr_run_of_points *runs; /* the same for both orientations */
} tsr_strips;

typedef struct tsr_walk {
    const tsr_strips *strips;
    const tsr_course *course;
    int64_t origin;
} tsr_walk;

/* At least nine points of step a, with that at b in bit 0. */
static inline uint32_t tsr_points_from(const tsr_strips *strips, int32_t a, int32_t b)
{
    const int32_t padded = b + TSR_STRIP_MARGIN;
    return (uint32_t)strips->words[(padded >> 3) * strips->stride + a] >> (padded & 7);
}

static inline int64_t tsr_block_position(const tsr_walk *walk, int32_t k)
{
    return walk->origin + (int64_t)walk->course->slope * k * TSR_BLOCK_STEPS;
}

/* For a seed, whose middle is never far outside the image. */
static inline int32_t tsr_need_at(const tsr_strips *strips, int32_t k, int64_t position)
{
    const int32_t padded = (int32_t)(position >> 16) + TSR_STRIP_MARGIN;
    return strips->needs[(padded >> 4) * strips->needs_stride + (k >> 1)];
}

/* Both orientations, by `steep`. */
typedef struct tsr_point_map {
    tsr_strips strips[2];
    uint16_t *tile_points;
} tsr_point_map;

tsr_point_map tsr_take_point_map(tsr_arena *arena, const tsr_image *edges);
void tsr_fill_point_map(const tsr_point_map *map, const tsr_hough_votes *votes);

/* The most seeds of one walk. */
static inline int32_t tsr_most_seeds(const tsr_image *edges)
{
    return tsr_divide_up(tsr_max(edges->width, edges->height), TSR_BLOCK_STEPS);
}

/* What a thread needs to walk, with room for each block. */
typedef struct tsr_seed_scratch {
    uint8_t *hits;
    uint16_t *seeds;
} tsr_seed_scratch;

tsr_seed_scratch tsr_take_seed_scratch(tsr_arena *arena, const tsr_image *edges);

/* Writes the k of each seed to scratch->seeds, in order, and returns their count. */
int32_t tsr_find_seeds(const tsr_hough_kernels *kernels, const tsr_walk *walk,
                       const tsr_seed_scratch *scratch);

/* False if the seed comes to nothing long and strong enough. */
bool tsr_grow_seed(const tsr_segments_job *job, const tsr_walk *walk, int32_t k,
                   tsr_stroke *stroke);

tsr_status tsr_run_segments_on_cpu(tsr_context *context, const tsr_segments_job *job);

#endif
