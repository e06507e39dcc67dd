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
    HIT_SCORE = 16
};

/* Sums for the fit. A hit is u steps along a and v half pixels along b from the anchor.
 * |u| < 2^16 and |v| < 2^18,
 * so no sum passes 2^48. */
typedef struct moments {
    int32_t count, width;
    int64_t u, v, uu, uv;
} moments;

typedef struct growth {
    const tsr_strips *strips;
    const tsr_pixel_run *runs;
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

/* Tests one step for a hit: an edge pixel in one of the two pixels nearest to the line. `at_end`
 * says that the step follows the candidate's end without a gap. The nearest three count then, so
 * that a nearly level edge is followed when it first moves to the next row. */
TSR_INLINE bool probe(const growth *g, int32_t a, int64_t position, bool at_end,
                      cross_section *found)
{
    const int32_t halves = (int32_t)(position >> 15) + 1;
    const int32_t nearest = halves >> 1;
    if ((uint32_t)(nearest + 1) > (uint32_t)g->strips->breadth + 1)
        return false;
    const uint32_t points = tsr_points_from(g->strips, a, nearest - 4);
    if (!(points & (at_end ? 0x38u : 0x18u << (halves & 1))))
        return false;
    const tsr_pixel_run *run = &g->runs[points % TSR_RUN_PATTERNS];
    *found = (cross_section){2 * (nearest - g->anchor_b) + run->middle, run->width};
    return true;
}

static inline void add_hit(moments *sums, int32_t u, cross_section hit)
{
    sums->count++;
    sums->u += u;
    sums->v += hit.v;
    sums->uu += (int64_t)u * u;
    sums->uv += (int64_t)u * hit.v;
    sums->width += hit.width;
}

/* Tries to cross the gap that starts after step `end`. Misses lower a score and hits raise it, and
 * the gap is crossed once the score is back where it was at `end`. One stray pixel beyond the gap
 * is not enough for that, but a few in a row are. Returns the step where that happens, with the
 * hits added to `sums`; or 0 if it does not. */
TSR_INLINE int32_t bridge(const growth *g, int32_t direction, int32_t end, int32_t steps,
                          moments *restrict sums)
{
    moments running = *sums;
    int64_t position = g->position + (int64_t)g->slope * (direction * (end + 1));
    int32_t deficit = 0; /* how far the score is below that at `end` */
    int32_t misses = 1;
    for (int32_t step = end + 2; step <= steps && misses <= g->gap_steps; step++) {
        cross_section hit;
        position += direction * g->slope;
        if (!probe(g, g->anchor_a + direction * step, position, false, &hit)) {
            misses++;
            continue;
        }
        add_hit(&running, direction * step, hit);
        deficit += tsr_min(misses * g->miss_cost, g->most_gap_cost) - HIT_SCORE;
        if (deficit <= 0) {
            *sums = running;
            return step;
        }
        if (deficit > 2 * g->most_gap_cost)
            break;
        misses = 0;
    }
    return 0;
}

/* Follows unbroken hits from `end` until `limit` at the most, and returns the new end. */
TSR_INLINE int32_t follow(const growth *g, int32_t direction, int32_t end, int32_t limit,
                          moments *restrict sums)
{
    int64_t position = g->position + (int64_t)g->slope * (direction * end);
    for (; end < limit; end++) {
        cross_section hit;
        position += direction * g->slope;
        if (!probe(g, g->anchor_a + direction * (end + 1), position, true, &hit))
            break;
        add_hit(sums, direction * (end + 1), hit);
    }
    return end;
}

/* Finds the end in one direction, in steps from the anchor, and adds the hits to `sums`. */
TSR_INLINE int32_t scan(const growth *g, int32_t direction, int32_t reach, moments *restrict sums)
{
    const int32_t steps = direction > 0 ? g->strips->length - 1 - g->anchor_a : g->anchor_a;
    for (int32_t end = 0;;) {
        end = follow(g, direction, end, tsr_min(steps, reach), sums);
        const int32_t beyond = end < reach ? bridge(g, direction, end, steps, sums) : 0;
        if (!beyond)
            return end;
        end = beyond;
    }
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
                  .runs = walk->strips->runs,
                  .slope = walk->angle->slope,
                  .gap_steps = walk->angle->gap_steps,
                  .most_miss_cost = tsr_max(HIT_SCORE / 2, 3 * threshold - 10),
                  .most_gap_cost = HIT_SCORE * tsr_max(3, threshold - 5)};
    set_miss_cost(g, threshold, 2 * TSR_BLOCK_STEPS);
    for (int32_t i = 0; i < 2 * TSR_BLOCK_STEPS; i++) {
        const int32_t u = i % 2 ? -(i + 1) / 2 : i / 2;
        cross_section hit;
        g->anchor_a = k * TSR_BLOCK_STEPS + u;
        g->position = middle + (int64_t)g->slope * u;
        if (g->anchor_a >= 0 && g->anchor_a < g->strips->length &&
            probe(g, g->anchor_a, g->position, false, &hit)) {
            g->anchor_b = hit.v >> 1;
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
        cross_section anchor = {0, 1};
        probe(&g, g.anchor_a, g.position, true, &anchor);
        moments new_sums = {.count = 1, .v = anchor.v, .width = anchor.width};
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
