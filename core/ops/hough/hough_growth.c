/* Grows a seed into a candidate segment; jobs/hough_segments.h has the terms.
 *
 * A peak's line is only accurate to half a bin and half an angle step, so the candidate gets a line
 * of its own. Growth starts at an anchor, the edge pixel nearest to the seed. Each round scans both
 * ways along the current line and fits a new one to the hits by least squares. The reach of the
 * scan doubles each round, until the ends stop moving. The OpenCL kernel mirrors this file. */
#include "core/ops/hough/hough_segments.h"

#include <stdlib.h>

enum {
    FIRST_REACH = 12,
    MOST_ROUNDS = 16,
    HIT_SCORE = 16,
    /* A step is read as nine pixels along b, around the one nearest to the line. These are the
     * nearest three, and the lower of the two pairs among them. */
    HALF_WINDOW = 4,
    NEAREST_THREE = 0x38,
    LOWER_PAIR = 0x18
};

/* Sums for the fit. A hit is u steps along a and v half pixels along b from the anchor.
 * |u| < 2^16 and |v| < 2^18,
 * so no sum passes 2^48. */
typedef struct moments {
    int32_t count;
    int64_t u, v, uu, uv;
    int32_t width;
} moments;

typedef struct growth {
    const tsr_strips *strips;
    int32_t anchor_a, anchor_b;
    int64_t position; /* of the line at the anchor's step */
    int32_t slope;
    int32_t gap_steps;
    int32_t miss_cost, most_miss_cost, most_gap_cost;
} growth;

/* A cut through the edge at one step: its adjacent pixels along b, up to four from the line. */
typedef struct cross_section {
    int32_t v; /* of its middle */
    int32_t width;
} cross_section;

static tsr_pixel_run run_in(uint32_t points)
{
    const int32_t middle = (int32_t)(points >> 4 & 1);
    const int32_t above = __builtin_ctz(~(points >> 5));
    const int32_t below = __builtin_clz(~(points << 28));
    return (tsr_pixel_run){(int8_t)(above - below + (middle ? 0 : (above > 0) - (below > 0))),
                           (uint8_t)(below + middle + above)};
}

void tsr_tabulate_runs(tsr_pixel_run runs[TSR_RUN_PATTERNS])
{
    for (uint32_t points = 0; points < TSR_RUN_PATTERNS; points++)
        runs[points] = run_in(points);
}

/* Goes along the line from the anchor, one way. It holds all that its loops need, in registers. */
typedef struct cursor {
    const uint16_t *words; /* of the anchor's step in strip 0 */
    int64_t position;      /* of the lowest of the nine pixels, from the start of strip 0 */
    ptrdiff_t u, direction, rise;
    ptrdiff_t stride;
    size_t strips;
    const tsr_pixel_run *runs;
} cursor;

TSR_INLINE cursor cursor_at_anchor(const growth *g, int32_t direction)
{
    const int32_t lift = (TSR_STRIP_MARGIN - HALF_WINDOW) * TSR_POSITION_ONE + TSR_POSITION_ONE / 2;
    return (cursor){.words = g->strips->words + g->anchor_a,
                    .position = g->position + lift,
                    .direction = direction,
                    .rise = (ptrdiff_t)direction * g->slope,
                    .stride = g->strips->stride,
                    .strips = (size_t)g->strips->count,
                    .runs = g->strips->runs};
}

TSR_INLINE int32_t steps_taken(const cursor *at)
{
    return (int32_t)(at->u * at->direction);
}

/* The nine pixels as bits, with more above them. */
TSR_INLINE uint32_t points_at(const cursor *at)
{
    const ptrdiff_t strip = (ptrdiff_t)(at->position >> 19);
    if (__builtin_expect((size_t)strip >= at->strips, 0))
        return 0;
    return (uint32_t)at->words[strip * at->stride + at->u] >> ((uint32_t)at->position >> 16 & 7);
}

TSR_INLINE uint32_t next_points(cursor *at)
{
    at->u += at->direction;
    at->position += at->rise;
    return points_at(at);
}

/* A hit is an edge pixel in one of the two pixels nearest to the line. */
TSR_INLINE bool is_hit(const cursor *at, uint32_t points)
{
    return points >> ((uint32_t)at->position >> 15 & 1) & LOWER_PAIR;
}

/* Its v is too high by padded_anchor(). */
TSR_INLINE cross_section cross_section_at(const cursor *at, uint32_t points)
{
    const tsr_pixel_run *run = &at->runs[points % TSR_RUN_PATTERNS];
    return (cross_section){2 * (int32_t)(at->position >> 16) + run->middle, run->width};
}

static int32_t padded_anchor(const growth *g)
{
    return 2 * (g->anchor_b + TSR_STRIP_MARGIN - HALF_WINDOW);
}

/* All but the count. */
TSR_INLINE void add_hit(moments *sums, const cursor *at, uint32_t points)
{
    const cross_section hit = cross_section_at(at, points);
    sums->u += at->u;
    sums->v += hit.v;
    sums->uu += (int64_t)at->u * at->u;
    sums->uv += (int64_t)(int32_t)at->u * hit.v;
    sums->width += hit.width;
}

/* Tries to cross the gap whose first step the cursor is on. Misses lower a score and hits raise it,
 * and the gap is crossed once the score is back where it was. One stray pixel beyond the gap is not
 * enough for that, but a few in a row are. */
TSR_INLINE bool bridge(const growth *g, cursor *at, int32_t steps, moments *sums)
{
    int32_t deficit = 0; /* how far the score is below that before the gap */
    for (int32_t first_miss = steps_taken(at);; first_miss = steps_taken(at) + 1) {
        const ptrdiff_t last = at->direction * tsr_min(first_miss + g->gap_steps, steps);
        uint32_t points = 0;
        do {
            if (at->u == last)
                return false;
            points = next_points(at);
        } while (!is_hit(at, points));
        add_hit(sums, at, points);
        sums->count++;
        const int32_t misses = steps_taken(at) - first_miss;
        deficit += tsr_min(misses * g->miss_cost, g->most_gap_cost) - HIT_SCORE;
        if (deficit <= 0)
            return true;
        if (deficit > 2 * g->most_gap_cost)
            return false;
    }
}

/* Follows unbroken hits until step `limit`; false if it meets a gap first. The nearest three pixels
 * count here, so that a nearly level edge is followed when it first moves to the next row. */
TSR_INLINE bool follow(cursor *at, int32_t limit, moments *sums)
{
    if (steps_taken(at) >= limit)
        return true;
    do {
        const uint32_t points = next_points(at);
        if (!(points & NEAREST_THREE))
            return false;
        add_hit(sums, at, points);
    } while (at->u != at->direction * limit);
    return true;
}

/* Finds the end in one direction, in steps from the anchor, and adds the hits to `sums`. */
__attribute__((noinline)) static int32_t scan(const growth *g, int32_t direction, int32_t reach,
                                              moments *sums)
{
    const int32_t steps = direction > 0 ? g->strips->length - 1 - g->anchor_a : g->anchor_a;
    cursor at = cursor_at_anchor(g, direction);
    moments running = {0};
    moments own; /* up to the end */
    int32_t end = 0;
    bool is_over = false;
    do {
        const int32_t start = steps_taken(&at);
        is_over = follow(&at, tsr_min(steps, reach), &running);
        end = steps_taken(&at) - !is_over;
        running.count += end - start;
        own = running;
    } while (!is_over && bridge(g, &at, steps, &running));
    sums->count += own.count;
    sums->width += own.width;
    sums->u += own.u;
    sums->v += own.v - (int64_t)own.count * padded_anchor(g);
    sums->uu += own.uu;
    sums->uv += own.uv - own.u * padded_anchor(g);
    return end;
}

/* The sums of the anchor alone. It counts even if the line has moved off it. */
static moments moments_of_anchor(const growth *g)
{
    const cursor at = cursor_at_anchor(g, 1);
    const uint32_t points = points_at(&at);
    if (!(points & NEAREST_THREE))
        return (moments){.count = 1, .width = 1};
    const cross_section anchor = cross_section_at(&at, points);
    return (moments){.count = 1, .v = anchor.v - padded_anchor(g), .width = anchor.width};
}

/* Least squares. With fewer than three hits the line stays as it is. */
static void fit(growth *g, const moments *sums)
{
    if (sums->count < TSR_LEAST_HITS)
        return;
    const int64_t mean_u = sums->u * 256 / sums->count;
    const int64_t spread = sums->uu * 256 - mean_u * sums->u;
    const int64_t covariance = sums->uv * 256 - mean_u * sums->v;
    const int64_t slope = spread < INT64_C(1) << 40 ? covariance * (TSR_POSITION_ONE / 2) / spread
                                                    : covariance / (spread >> 15);
    g->slope = slope > TSR_MAX_SLOPE ? TSR_MAX_SLOPE
                                     : (int32_t)(slope < -TSR_MAX_SLOPE ? -TSR_MAX_SLOPE : slope);
    g->position = (int64_t)g->anchor_b * TSR_POSITION_ONE +
                  (sums->v * (TSR_POSITION_ONE / 2) - g->slope * sums->u) / sums->count;
}

/* Prices a miss so that the misses so far would cost half of what the hits earned. A dotted line
 * then crosses its gaps cheaply, and a solid one does not run on into scattered pixels. */
static void set_miss_cost(growth *g, int32_t hits, int32_t steps)
{
    g->miss_cost = tsr_min(hits * HIT_SCORE / tsr_max(2 * (steps - hits), 1), g->most_miss_cost);
}

/* Starts the growth at the hit nearest to step 8k; of two, at the earlier. False without one. */
static bool set_anchor(growth *g, const tsr_walk *walk, int32_t k)
{
    const int64_t middle = tsr_block_position(walk, k);
    const int32_t threshold = tsr_threshold_at(walk->strips, k, middle);
    *g = (growth){.strips = walk->strips,
                  .slope = walk->angle->slope,
                  .gap_steps = walk->angle->gap_steps,
                  .most_miss_cost = tsr_max(HIT_SCORE / 2, 3 * threshold - 10),
                  .most_gap_cost = HIT_SCORE * tsr_max(3, threshold - 5)};
    set_miss_cost(g, threshold, 2 * TSR_BLOCK_STEPS);
    for (int32_t i = 0; i < 2 * TSR_BLOCK_STEPS; i++) {
        const int32_t u = i % 2 ? -(i + 1) / 2 : i / 2;
        g->anchor_a = k * TSR_BLOCK_STEPS + u;
        g->position = middle + (int64_t)g->slope * u;
        if (g->anchor_a < 0 || g->anchor_a >= g->strips->length)
            continue;
        const cursor at = cursor_at_anchor(g, 1);
        if (is_hit(&at, points_at(&at))) {
            g->anchor_b = (cross_section_at(&at, points_at(&at)).v - padded_anchor(g)) >> 1;
            return true;
        }
    }
    return false;
}

bool tsr_grow_seed(const tsr_segments_job *job, const tsr_walk *walk, int32_t k,
                   tsr_candidate *candidate)
{
    growth g;
    if (!set_anchor(&g, walk, k))
        return false;
    moments sums = {0};
    int32_t back = 0;
    int32_t ahead = 0;
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        const int32_t reach = FIRST_REACH << round;
        const int32_t span_before = back + ahead;
        moments new_sums = moments_of_anchor(&g);
        const int32_t new_back = scan(&g, -1, reach, &new_sums);
        const int32_t new_ahead = scan(&g, 1, reach, &new_sums);
        /* On a bowed edge the fit can move off the anchor. The round before then stands. */
        if (span_before >= TSR_LONG_CANDIDATE && 2 * (new_back + new_ahead) < span_before)
            break;
        sums = new_sums;
        back = new_back;
        ahead = new_ahead;
        fit(&g, &sums);
        set_miss_cost(&g, sums.count, back + ahead + 1);
        if (back + ahead <= span_before && tsr_max(back, ahead) < reach)
            break;
    }
    *candidate =
        (tsr_candidate){.start = g.position - (int64_t)g.slope * back,
                        .slope = g.slope,
                        .first = g.anchor_a - back,
                        .last = g.anchor_a + ahead,
                        .width = (int32_t)((int64_t)sums.width * TSR_POSITION_ONE / sums.count),
                        .steep = walk->angle->steep};
    candidate->segment = tsr_segment_of(candidate, g.strips->breadth, (uint32_t)sums.count);
    const int64_t dx = candidate->segment.x1 - candidate->segment.x0;
    const int64_t dy = candidate->segment.y1 - candidate->segment.y0;
    /* At the limit of slopes the major axis is the other one, whose walks will find this edge. */
    return abs(g.slope) < TSR_MAX_SLOPE && sums.count >= job->least_votes &&
           dx * dx + dy * dy >= job->least_square_length;
}
