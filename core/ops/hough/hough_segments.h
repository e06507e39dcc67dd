/* What the parts of the CPU's search for segments share. jobs/hough_segments.h has the terms. */
#ifndef TARSIER_CORE_OPS_HOUGH_HOUGH_SEGMENTS_H
#define TARSIER_CORE_OPS_HOUGH_HOUGH_SEGMENTS_H

#include "core/backend/jobs/hough_segments.h"
#include "core/ops/hough/hough_votes.h"

/* The empty pixels of padding before b = 0. At least 24 follow the last b. */
#define TSR_STRIP_MARGIN 16

/* For each pattern of nine pixels along b: the adjacent edge pixels at or beside the middle one. */
#define TSR_RUN_PATTERNS 512
typedef struct tsr_pixel_run {
    int8_t middle; /* in half pixels from the middle of the nine */
    uint8_t width;
} tsr_pixel_run;

void tsr_tabulate_runs(tsr_pixel_run runs[TSR_RUN_PATTERNS]);

/* The edge pixels as bits, laid out for steep walks or for shallow ones. The image is cut along a
 * into strips that are 16 pixels wide and overlap by half, with one word for each step. Any block
 * then lies within one strip, and is eight consecutive words: one vector.
 * Bit i of words[j * stride + a] is edge(a, 8j + i - TSR_STRIP_MARGIN). */
typedef struct tsr_strips {
    uint16_t *words;
    int32_t stride, count;
    int32_t length, breadth; /* of the image, along a and b */
    uint8_t *thresholds;     /* of seeds, for each tile: [(b + TSR_STRIP_MARGIN) / 16][a / 16] */
    int32_t thresholds_stride;
    /* The lowest threshold in each rectangle of tiles that a group of eight blocks may cross, for a
     * quick first test. The index is [its rows - 1][its first row][a / 64]. */
    uint8_t *min_thresholds;
    tsr_pixel_run *runs; /* the same for both orientations */
} tsr_strips;

typedef struct tsr_walk {
    const tsr_strips *strips;
    const tsr_walk_angle *angle;
    int64_t origin;
} tsr_walk;

static inline int64_t tsr_block_position(const tsr_walk *walk, int32_t k)
{
    return walk->origin + (int64_t)walk->angle->slope * k * TSR_BLOCK_STEPS;
}

/* `position` must be within the padding, as that of any seed is. */
static inline int32_t tsr_threshold_at(const tsr_strips *strips, int32_t k, int64_t position)
{
    const int32_t padded = (int32_t)(position >> 16) + TSR_STRIP_MARGIN;
    return strips->thresholds[(padded >> 4) * strips->thresholds_stride + (k >> 1)];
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
    tsr_block_patterns *patterns;
} tsr_seed_scratch;

tsr_seed_scratch tsr_take_seed_scratch(tsr_arena *arena, const tsr_image *edges);

/* Writes the k of each seed to scratch->seeds, in order, and returns their count. */
int32_t tsr_find_seeds(const tsr_hough_kernels *kernels, const tsr_walk *walk,
                       const tsr_seed_scratch *scratch);

/* False if the candidate would be too short, or have too few edge pixels. */
bool tsr_grow_seed(const tsr_segments_job *job, const tsr_walk *walk, int32_t k,
                   tsr_candidate *candidate);

tsr_status tsr_run_segments_on_cpu(tsr_context *context, const tsr_segments_job *job);

#endif
