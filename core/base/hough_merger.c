/* Each accepted stroke marks a corridor at every eighth step, under its slope, so that strokes
 * which merely cross do not count as copies. A dropped one marks only its own pixels. Testing one
 * costs a read for every eight steps, however many came before it. */
#include "core/base/jobs/hough_segments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLOPE_RANGES = 16,
    RANGE_WIDTH = 2 * TSR_MAX_SLOPE / SLOPE_RANGES,
    /* How many ranges apart the slopes of copies may be. */
    SEED_SLACK = 2,
    MOST_SLACK = 4
};

static int32_t breadth_of(const tsr_merger *merger, int32_t steep)
{
    return steep ? merger->job->hough.edges->width : merger->job->hough.edges->height;
}

static size_t marks_in(const tsr_merger *merger, int32_t steep)
{
    const int32_t rows = breadth_of(merger, !steep) / TSR_BLOCK_STEPS + 2;
    return (size_t)rows * (size_t)breadth_of(merger, steep);
}

static bool can_fall_short(const tsr_segments_job *job)
{
    return job->listed_square_length > job->least_square_length;
}

tsr_merger tsr_take_merger(tsr_arena *arena, const tsr_segments_job *job)
{
    tsr_merger merger = {.job = job};
    for (int32_t steep = 0; steep < 2; steep++) {
        merger.covered[steep] = tsr_take(arena, marks_in(&merger, steep), sizeof(uint16_t));
        merger.tried[steep] = can_fall_short(job)
                                  ? tsr_take(arena, marks_in(&merger, steep), sizeof(uint16_t))
                                  : merger.covered[steep];
    }
    return merger;
}

void tsr_start_merging(tsr_merger *merger, const tsr_hough_angle *angles, tsr_segment *segments,
                       size_t capacity)
{
    for (int32_t steep = 0; steep < 2; steep++) {
        memset(merger->covered[steep], 0, marks_in(merger, steep) * sizeof(uint16_t));
        if (can_fall_short(merger->job))
            memset(merger->tried[steep], 0, marks_in(merger, steep) * sizeof(uint16_t));
    }
    merger->angles = angles;
    merger->segments = segments;
    merger->capacity = capacity;
    merger->count = (tsr_count){0};
}

static uint32_t slope_bits(int32_t slope, int32_t slack)
{
    const int32_t range = tsr_clamp((slope + TSR_MAX_SLOPE) / RANGE_WIDTH, 0, SLOPE_RANGES - 1);
    return ((2u << 2 * slack) - 1) << range >> slack;
}

static int32_t place_of_mark(const tsr_merger *merger, int32_t steep, int32_t k, int64_t position)
{
    const int32_t breadth = breadth_of(merger, steep);
    const int32_t b = tsr_clamp((int32_t)((position + TSR_POSITION_ONE / 2) >> 16), 0, breadth - 1);
    return k * breadth + b;
}

bool tsr_seed_is_covered(const tsr_merger *merger, const tsr_course *course, int32_t k,
                         int64_t position)
{
    const int32_t place = place_of_mark(merger, course->steep, k, position);
    return merger->tried[course->steep][place] & slope_bits(course->slope, SEED_SLACK);
}

static int32_t nearest_block(int32_t step)
{
    return (step + TSR_BLOCK_STEPS / 2) / TSR_BLOCK_STEPS;
}

static int64_t position_at_block(const tsr_stroke *stroke, int32_t k)
{
    return stroke->start + (int64_t)stroke->slope * (k * TSR_BLOCK_STEPS - stroke->first);
}

/* min_distance along b. */
static int32_t clearance_of(const tsr_merger *merger, const tsr_stroke *stroke)
{
    const double slope = stroke->slope;
    return (int32_t)((double)merger->job->hough.params.min_distance * sqrt(0x1p32 + slope * slope));
}

/* From a stroke's line to the first pixel beside its own, along b. */
static int32_t footprint_of(const tsr_stroke *stroke)
{
    return (stroke->width + TSR_POSITION_ONE) / 2;
}

/* The slopes under which a stroke counts as a copy. The shorter it is, the more it can lean and
 * still lie inside another's corridor. Where thick lines cross, a stroke can cut the corner at any
 * angle with nothing but their pixels. */
static uint32_t slopes_of_originals(const tsr_merger *merger, const tsr_stroke *stroke)
{
    if (stroke->width > 2 * TSR_POSITION_ONE)
        return UINT16_MAX;
    const int32_t reach = clearance_of(merger, stroke) + footprint_of(stroke) - TSR_POSITION_ONE;
    const int32_t lean = 3 * reach / (stroke->last - stroke->first + 1);
    return slope_bits(stroke->slope, tsr_min(1 + lean / RANGE_WIDTH, MOST_SLACK));
}

static bool is_mostly_covered(const tsr_merger *merger, const tsr_stroke *stroke)
{
    const uint32_t slopes = slopes_of_originals(merger, stroke);
    int32_t balance = 0;
    for (int32_t k = nearest_block(stroke->first); k <= nearest_block(stroke->last); k++) {
        const int32_t place = place_of_mark(merger, stroke->steep, k, position_at_block(stroke, k));
        balance += merger->covered[stroke->steep][place] & slopes ? 1 : -1;
    }
    return balance > 0;
}

static void mark_in(const tsr_merger *merger, uint16_t *marks, const tsr_stroke *stroke,
                    int32_t reach)
{
    const int32_t breadth = breadth_of(merger, stroke->steep);
    const uint16_t bit = (uint16_t)slope_bits(stroke->slope, 0);
    for (int32_t k = nearest_block(stroke->first); k <= nearest_block(stroke->last); k++) {
        const int64_t position = position_at_block(stroke, k);
        const int32_t last = tsr_min((int32_t)((position + reach - 1) >> 16), breadth - 1);
        for (int32_t b = tsr_max((int32_t)((position - reach) >> 16) + 1, 0); b <= last; b++)
            marks[k * breadth + b] |= bit;
    }
}

static void mark_corridor(const tsr_merger *merger, const tsr_stroke *stroke, int32_t reach)
{
    mark_in(merger, merger->covered[stroke->steep], stroke, reach);
    if (can_fall_short(merger->job))
        mark_in(merger, merger->tried[stroke->steep], stroke, reach);
}

/* Near a diagonal, a copy may come as a steep stroke or as a shallow one. */
static void mark_transposed(const tsr_merger *merger, const tsr_stroke *stroke)
{
    if (abs(stroke->slope) < TSR_POSITION_ONE * 5 / 8)
        return;
    const int32_t one_end = stroke->steep ? stroke->segment.x0 : stroke->segment.y0;
    const int32_t other_end = stroke->steep ? stroke->segment.x1 : stroke->segment.y1;
    tsr_stroke transposed = {.slope = (int32_t)((INT64_C(1) << 32) / stroke->slope),
                             .width = stroke->width,
                             .first = tsr_min(one_end, other_end),
                             .last = tsr_max(one_end, other_end),
                             .steep = !stroke->steep};
    const int64_t lead = (int64_t)transposed.first * TSR_POSITION_ONE - stroke->start;
    transposed.start = (int64_t)stroke->first * TSR_POSITION_ONE + (lead * transposed.slope >> 16);
    mark_corridor(merger, &transposed, clearance_of(merger, &transposed));
}

/* Fitting can turn a stroke away from its peak's angle, and so out of the caller's range. */
static bool is_in_range(const tsr_merger *merger, const tsr_segment *segment)
{
    const tsr_hough_job *job = &merger->job->hough;
    if (job->wraps)
        return true;
    const double dx = segment->x1 - segment->x0;
    const double dy = segment->y1 - segment->y0;
    const tsr_hough_angle *first = &merger->angles[0];
    const tsr_hough_angle *last = &merger->angles[job->angles - 1];
    /* How far the segment strays from a line at each end of the range, in pixels. */
    const double from_first = (dx * first->cosine + dy * first->sine) * 0x1p-30;
    const double from_last = (dx * last->cosine + dy * last->sine) * 0x1p-30;
    const double slack = 1 + sqrt(dx * dx + dy * dy) * (double)job->params.theta_step / 2;
    return from_first * from_last < 0 || fmin(fabs(from_first), fabs(from_last)) <= slack;
}

static bool comes_before(const tsr_segment *a, const tsr_segment *b)
{
    if (a->votes != b->votes)
        return a->votes > b->votes;
    if (a->y0 != b->y0)
        return a->y0 < b->y0;
    if (a->x0 != b->x0)
        return a->x0 < b->x0;
    return a->y1 != b->y1 ? a->y1 < b->y1 : a->x1 < b->x1;
}

/* Until the end, the caller's array is a heap with the worst segment at its root. */
static void replace_worst(tsr_segment *heap, size_t count, tsr_segment segment)
{
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(&segment, &heap[child]))
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = segment;
}

static void keep_if_among_best(tsr_merger *merger, const tsr_segment *segment)
{
    tsr_segment *heap = merger->segments;
    if (merger->count.stored == merger->capacity) {
        merger->count.more = true;
        if (merger->capacity > 0 && comes_before(segment, &heap[0]))
            replace_worst(heap, merger->capacity, *segment);
        return;
    }
    size_t hole = merger->count.stored++;
    for (; hole > 0 && comes_before(&heap[(hole - 1) / 2], segment); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *segment;
}

static bool falls_short(const tsr_segments_job *job, const tsr_segment *segment)
{
    const int64_t dx = segment->x1 - segment->x0;
    const int64_t dy = segment->y1 - segment->y0;
    return segment->votes < (uint32_t)job->listed_votes ||
           dx * dx + dy * dy < job->listed_square_length;
}

static bool is_solid(const tsr_stroke *stroke)
{
    const int32_t steps = stroke->last - stroke->first + 1;
    return stroke->width > 4 * TSR_POSITION_ONE ||
           (steps > 2 * TSR_LONG_STROKE && stroke->segment.votes == (uint32_t)steps);
}

void tsr_offer_stroke(tsr_merger *merger, const tsr_stroke *stroke)
{
    if (falls_short(merger->job, &stroke->segment)) {
        /* In a solid area or on an unbroken line, its other seeds would fare no better. A longer
         * stroke over it has seeds elsewhere, and is no copy of it. */
        if (is_solid(stroke))
            mark_in(merger, merger->tried[stroke->steep], stroke, footprint_of(stroke));
        return;
    }
    if (is_mostly_covered(merger, stroke) || !is_in_range(merger, &stroke->segment)) {
        /* Else every seed along it would grow it again, which in a solid area takes seconds. */
        mark_corridor(merger, stroke, footprint_of(stroke));
        return;
    }
    mark_corridor(merger, stroke, tsr_max(clearance_of(merger, stroke), footprint_of(stroke)));
    mark_transposed(merger, stroke);
    keep_if_among_best(merger, &stroke->segment);
}

tsr_count tsr_finish_merging(tsr_merger *merger)
{
    tsr_segment *heap = merger->segments;
    for (size_t left = merger->count.stored; left > 1; left--) {
        const tsr_segment worst = heap[0];
        replace_worst(heap, left - 1, heap[left - 1]);
        heap[left - 1] = worst;
    }
    return merger->count;
}
