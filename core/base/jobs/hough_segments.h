/* Segments, exactly. Peaks come from jobs/hough.h. Seeds are found and grown from the points alone,
 * each by itself and in any order; the host then offers them to a merger in a fixed order.
 *
 * A walk takes one step for each row if its course is steep, else for each column. `a` counts the
 * steps and `b` is the other coordinate. Positions and slopes are int64_t with 16 bits of fraction,
 * >> rounds down and / towards zero. point(a, b) is false outside the image.
 *
 * 1. Walks. Each peak has job.lanes walks, along p(a) = tsr_walk_origin() + slope * a.
 *
 * 2. Seeds. Step a = 8k + i, with i from 0 to 7, is a hit if point(a, b) or point(a, b + 1), where
 *        b = (tsr_block_origin(p(8k)) + slope * i) >> 16.
 *    Where 8k is a step of the image and -9 <= p(8k) >> 16 < 9 + its size along b, (walk, k) is a
 *    seed if steps 8k - 8 to 8k + 7 have at least `need` hits. That is tsr_hits_needed() for
 *    the 16x16 tile with the pixel (8k, p(8k) >> 16), clamped into the image, from the points in it
 *    and the eight tiles around.
 *
 * 3. Growth. tsr_grow_seed() in core/ops/hough_growth.c is the definition: integer arithmetic that
 *    reads nothing but points. It gives a stroke or nothing.
 *
 * 4. Merging. Seeds go by the rank of their peak, then lane, then k. One that tsr_seed_is_covered()
 *    is passed over, so it need not be grown; the stroke of any other goes to tsr_offer_stroke().
 *    A solid stroke that is too short to be listed covers the seeds along it as well.
 *    Peaks may therefore be taken in batches of any size, which bounds the memory. */
#ifndef TARSIER_CORE_BASE_JOBS_HOUGH_SEGMENTS_H
#define TARSIER_CORE_BASE_JOBS_HOUGH_SEGMENTS_H

#include "core/base/jobs/hough.h"
#include "core/base/scratch.h"

#define TSR_POSITION_ONE 65536
#define TSR_BLOCK_STEPS 8
#define TSR_CLUTTER_TILE 16
#define TSR_LEAST_HITS 3
#define TSR_MOST_HITS 14
#define TSR_MAX_SLOPE (TSR_POSITION_ONE * 5 / 4)

/* From this length on the merger sees every stroke: growing it again from each seed is costly. */
#define TSR_LONG_STROKE 32

/* A call that has passed its checks. */
typedef struct tsr_segments_job {
    tsr_hough_job hough;
    float max_gap;
    int32_t lanes;               /* so that walks are at most a pixel apart */
    int32_t least_votes;         /* of a stroke */
    int64_t least_square_length; /* of a stroke */
    /* Of a segment in the list: the same, unless min_length is above TSR_LONG_STROKE. */
    int32_t listed_votes;
    int64_t listed_square_length;
    tsr_segment *segments;
    size_t capacity;
    tsr_count *count;
} tsr_segments_job;

/* How the lines of one angle are walked. */
typedef struct tsr_course {
    int64_t half_lane; /* what half a lane adds to b, with 32 bits of fraction */
    int32_t slope;     /* at most 1 in size */
    int32_t gap_steps; /* the most misses in a row that are bridged */
    int32_t steep;
} tsr_course;

tsr_course tsr_course_of(const tsr_segments_job *job, const tsr_hough_angle *angle);

static inline int64_t tsr_walk_origin(const tsr_segments_job *job, const tsr_course *course,
                                      int32_t column, int32_t lane)
{
    const int64_t bin = column - job->hough.last_bin;
    return ((2 * bin - 1) * job->lanes + 2 * lane + 1) * course->half_lane >> 16;
}

/* The middle of the quarter pixel, so that a walk has only four patterns of eight steps. */
static inline int64_t tsr_block_origin(int64_t position)
{
    return (position & -(TSR_POSITION_ONE / 4)) + TSR_POSITION_ONE / 8;
}

/* The more clutter, the more hits come by chance. `pixels` counts those inside the image. */
static inline int32_t tsr_hits_needed(int32_t points, int32_t pixels)
{
    return tsr_min(TSR_LEAST_HITS + points * 144 / tsr_max(pixels, 1), TSR_MOST_HITS);
}

/* A grown seed: steps `first` to `last` along b = start + slope * (a - first). */
typedef struct tsr_stroke {
    int64_t start;
    int32_t slope; /* below TSR_MAX_SLOPE in size */
    int32_t width; /* the mean along b, in the units of a position */
    int32_t first, last;
    int32_t steep;
    tsr_segment segment;
} tsr_stroke;

static inline int64_t tsr_stroke_position(const tsr_stroke *stroke, int32_t a)
{
    return stroke->start + (int64_t)stroke->slope * (a - stroke->first);
}

static inline bool tsr_is_thick(const tsr_stroke *stroke)
{
    return stroke->width > 2 * TSR_POSITION_ONE;
}

/* Clamped into the image, whose size along b is `breadth`. */
static inline int32_t tsr_nearest_pixel(int64_t position, int32_t breadth)
{
    return tsr_clamp((int32_t)((position + TSR_POSITION_ONE / 2) >> 16), 0, breadth - 1);
}

static inline tsr_segment tsr_segment_of(const tsr_stroke *stroke, int32_t breadth, uint32_t votes)
{
    const int32_t first_b = tsr_nearest_pixel(stroke->start, breadth);
    const int32_t last_b = tsr_nearest_pixel(tsr_stroke_position(stroke, stroke->last), breadth);
    if (stroke->steep)
        return (tsr_segment){first_b, stroke->first, last_b, stroke->last, votes};
    if (first_b <= last_b)
        return (tsr_segment){stroke->first, first_b, stroke->last, last_b, votes};
    return (tsr_segment){stroke->last, last_b, stroke->first, first_b, votes};
}

/* Drops or trims what overlaps earlier segments, and keeps the best of the rest in the caller's
 * array. Runs on the host. */
typedef struct tsr_merger {
    const tsr_segments_job *job;
    const tsr_hough_angle *angles;
    tsr_edge_bits edges;
    /* The maps of hough_coverage.h, for shallow and for steep lines. */
    uint16_t *covered[2]; /* where a candidate counts as a copy */
    uint16_t *visited[2]; /* where seeds are skipped: that, and the pixels of dropped candidates */
    tsr_count count;
} tsr_merger;

tsr_merger tsr_take_merger(tsr_arena *arena, const tsr_segments_job *job);

void tsr_start_merging(tsr_merger *merger, const tsr_hough_angle *angles, tsr_edge_bits edges);

/* Whether an earlier stroke runs through the middle of seed k, where the walk is at `position`. */
bool tsr_seed_is_covered(const tsr_merger *merger, const tsr_course *course, int32_t k,
                         int64_t position);

void tsr_offer_stroke(tsr_merger *merger, const tsr_stroke *stroke);

/* Puts the array in order. */
tsr_count tsr_finish_merging(tsr_merger *merger);

#endif
