/* How segments are found, to the bit. Every back end follows this.
 *
 * The line of each peak (jobs/hough.h) is walked across the image. Where edge pixels are dense
 * along it, the walk has a seed. A seed grows into a candidate segment, with a line fitted to its
 * pixels. The merger then drops or trims the candidates that overlap earlier ones. Only merging
 * depends on order, so the stages before it can run in parallel.
 *
 * Terms
 *   a, b   Coordinates. `a` is on the line's major axis: y if the line is steep, else x. `b` is on
 *          the other. The image's sizes along them are its `length` and its `breadth`.
 *   step   One pixel along a. A block is eight steps, and block k starts at a = 8k.
 *   hit    A step with an edge pixel at the line. edge(a, b) is false outside the image.
 *   Positions on b, and slopes, have 16 bits of fraction. >> rounds down, and / towards zero.
 *
 * 1. Walks. A peak has job.walks_per_peak parallel walks, which share out the width of its bin.
 * Each follows p(a) = tsr_walk_origin() + slope * a.
 *
 * 2. Seeds. Step a = 8k + i, with i from 0 to 7, is a hit if edge(a, b) or edge(a, b + 1), where
 *        b = (tsr_block_origin(p(8k)) + slope * i) >> 16.
 *    Block k is a seed if all of these hold:
 *    - Step 8k is in the image, and -9 <= p(8k) >> 16 < breadth + 9.
 *    - The 16 steps of blocks k - 1 and k have at least tsr_seed_threshold() hits. The threshold
 *      rises with the density of edge pixels in 3x3 tiles of 16x16 pixels. The middle tile is the
 *      one nearest to the pixel (8k, p(8k) >> 16).
 *
 * 3. Growth. tsr_grow_seed() in the CPU's hough_growth.c is the definition. It uses integers alone,
 *    reads only edge pixels, and gives a candidate or nothing.
 *
 * 4. Merging, on the host. Seeds are taken by the rank of their peak, then by walk, then by k. A
 *    seed is skipped if tsr_seed_is_covered(); else its candidate goes to tsr_offer_candidate(). A
 *    back end may grow seeds ahead in batches of any size, since growing changes nothing. */
#ifndef TARSIER_CORE_BACKEND_JOBS_HOUGH_SEGMENTS_H
#define TARSIER_CORE_BACKEND_JOBS_HOUGH_SEGMENTS_H

#include "core/backend/jobs/hough.h"
#include "core/base/scratch.h"

#define TSR_POSITION_ONE 65536
#define TSR_BLOCK_STEPS 8
#define TSR_CLUTTER_TILE 16
#define TSR_LEAST_HITS 3
#define TSR_MOST_HITS 16
#define TSR_MAX_SLOPE (TSR_POSITION_ONE * 5 / 4)

/* A candidate of this many pixels goes to the merger even if min_length is greater. The merger can
 * then skip the other seeds along it, which would each grow it again. */
#define TSR_LONG_CANDIDATE 32

/* A call that has passed its checks. */
typedef struct tsr_segments_job {
    tsr_hough_job hough;
    float max_gap;
    int32_t walks_per_peak; /* enough to be at most a pixel apart */
    /* What a candidate needs to reach the merger. */
    int32_t least_votes;
    int64_t least_square_length;
    /* What a segment needs to be listed. More than the above if min_length > TSR_LONG_CANDIDATE. */
    int32_t listed_votes;
    int64_t listed_square_length;
    tsr_segment *segments;
    size_t capacity;
    tsr_count *count;
} tsr_segments_job;

/* What all walks at one angle share. */
typedef struct tsr_walk_angle {
    int64_t half_spacing; /* half the distance of two walks along b, with 32 bits of fraction */
    int32_t slope;        /* from -1 to 1 */
    int32_t gap_steps;    /* max_gap, in steps */
    int32_t steep;
} tsr_walk_angle;

tsr_walk_angle tsr_walk_angle_of(const tsr_segments_job *job, const tsr_hough_angle *angle);

static inline int64_t tsr_walk_origin(const tsr_segments_job *job, const tsr_walk_angle *angle,
                                      int32_t column, int32_t walk_index)
{
    const int64_t bin = column - job->hough.last_bin;
    return ((2 * bin - 1) * job->walks_per_peak + 2 * walk_index + 1) * angle->half_spacing >> 16;
}

/* Rounds to the middle of a quarter pixel. A block can then pass through its pixels in only four
 * ways, which the vector kernel keeps as bit masks. */
static inline int64_t tsr_block_origin(int64_t position)
{
    return (position & -(TSR_POSITION_ONE / 4)) + TSR_POSITION_ONE / 8;
}

/* The hits that 16 steps need, where `points` of the `pixels` around are edge pixels. In clutter,
 * more hits come by chance: 14 seldom do, until over a quarter of the pixels are edges. */
static inline int32_t tsr_seed_threshold(int32_t points, int32_t pixels)
{
    const int32_t clutter = points * 144 / tsr_max(pixels, 1);
    return tsr_min(TSR_LEAST_HITS + clutter, TSR_MOST_HITS - 2) + (clutter >= 40) + (clutter >= 47);
}

/* A candidate segment: steps `first` to `last` along b = start + slope * (a - first). */
typedef struct tsr_candidate {
    int64_t start;
    int32_t slope; /* its magnitude is below TSR_MAX_SLOPE */
    int32_t width; /* the edge's mean thickness along b, with 16 bits of fraction */
    int32_t first, last;
    int32_t steep;
    tsr_segment segment;
} tsr_candidate;

static inline int64_t tsr_candidate_position(const tsr_candidate *candidate, int32_t a)
{
    return candidate->start + (int64_t)candidate->slope * (a - candidate->first);
}

static inline bool tsr_is_thick(const tsr_candidate *candidate)
{
    return candidate->width > 2 * TSR_POSITION_ONE;
}

/* Clamped into the image, whose size along b is `breadth`. */
static inline int32_t tsr_nearest_pixel(int64_t position, int32_t breadth)
{
    return tsr_clamp((int32_t)((position + TSR_POSITION_ONE / 2) >> 16), 0, breadth - 1);
}

static inline tsr_segment tsr_segment_of(const tsr_candidate *candidate, int32_t breadth,
                                         uint32_t votes)
{
    const int32_t first_b = tsr_nearest_pixel(candidate->start, breadth);
    const int32_t last_b =
        tsr_nearest_pixel(tsr_candidate_position(candidate, candidate->last), breadth);
    if (candidate->steep)
        return (tsr_segment){first_b, candidate->first, last_b, candidate->last, votes};
    if (first_b <= last_b)
        return (tsr_segment){candidate->first, first_b, candidate->last, last_b, votes};
    return (tsr_segment){candidate->last, last_b, candidate->first, first_b, votes};
}

/* Drops or trims what overlaps earlier segments, and keeps the best of the rest in the caller's
 * array. Runs on the host. */
typedef struct tsr_merger {
    const tsr_segments_job *job;
    const tsr_hough_angle *angles;
    tsr_edge_bits edges;
    /* The maps of hough_coverage.h, for shallow and for steep lines. */
    uint32_t *tile_starts[2]; /* in `entries`, where the first tile stays empty */
    uint32_t *entries;
    uint32_t used_entries;
    tsr_count count;
} tsr_merger;

tsr_merger tsr_take_merger(tsr_arena *arena, const tsr_segments_job *job);

void tsr_start_merging(tsr_merger *merger, const tsr_hough_angle *angles, tsr_edge_bits edges);

/* Whether an earlier candidate of about this slope passes through `position` at step 8k. */
bool tsr_seed_is_covered(const tsr_merger *merger, const tsr_walk_angle *angle, int32_t k,
                         int64_t position);

void tsr_offer_candidate(tsr_merger *merger, const tsr_candidate *candidate);

/* Sorts the caller's array. */
tsr_count tsr_finish_merging(tsr_merger *merger);

#endif
