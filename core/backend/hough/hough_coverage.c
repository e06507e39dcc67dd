#include "core/backend/hough/hough_coverage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLOPE_RANGES = 16,
    RANGE_WIDTH = 2 * TSR_MAX_SLOPE / SLOPE_RANGES,
    NEAR_DIAGONAL = TSR_POSITION_ONE * 3 / 8, /* a slope */
    /* By how many ranges the slope of a seed, and at most that of a candidate, may differ from the
     * slope of the segment that covers it. */
    SEED_TOLERANCE = 2,
    MAX_TOLERANCE = 5
};

/* The image's size along b. */
static int32_t breadth_of(const tsr_merger *merger, int32_t steep)
{
    return steep ? merger->job->hough.edges->width : merger->job->hough.edges->height;
}

static size_t entries_in_map(const tsr_merger *merger, int32_t steep)
{
    const int32_t blocks = breadth_of(merger, !steep) / TSR_BLOCK_STEPS + 2;
    return (size_t)blocks * (size_t)breadth_of(merger, steep);
}

void tsr_take_coverage(tsr_arena *arena, tsr_merger *merger)
{
    for (int32_t steep = 0; steep < 2; steep++) {
        merger->covered[steep] = tsr_take(arena, entries_in_map(merger, steep), sizeof(uint16_t));
        merger->visited[steep] = tsr_take(arena, entries_in_map(merger, steep), sizeof(uint16_t));
    }
}

void tsr_clear_coverage(const tsr_merger *merger)
{
    for (int32_t steep = 0; steep < 2; steep++) {
        memset(merger->covered[steep], 0, entries_in_map(merger, steep) * sizeof(uint16_t));
        memset(merger->visited[steep], 0, entries_in_map(merger, steep) * sizeof(uint16_t));
    }
}

/* The bit of a slope's range, and `tolerance` bits on each side of it. */
static uint32_t slope_bits(int32_t slope, int32_t tolerance)
{
    const int32_t range = tsr_clamp((slope + TSR_MAX_SLOPE) / RANGE_WIDTH, 0, SLOPE_RANGES - 1);
    return ((2u << 2 * tolerance) - 1) << range >> tolerance;
}

static int32_t entry_at(const tsr_merger *merger, int32_t steep, int32_t k, int64_t position)
{
    const int32_t breadth = breadth_of(merger, steep);
    return k * breadth + tsr_nearest_pixel(position, breadth);
}

bool tsr_seed_is_covered(const tsr_merger *merger, const tsr_walk_angle *angle, int32_t k,
                         int64_t position)
{
    const int32_t entry = entry_at(merger, angle->steep, k, position);
    return merger->visited[angle->steep][entry] & slope_bits(angle->slope, SEED_TOLERANCE);
}

/* min_distance, measured along b. */
static int32_t corridor_radius(const tsr_merger *merger, const tsr_candidate *candidate)
{
    const double slope = candidate->slope;
    return (int32_t)((double)merger->job->hough.params.min_distance * sqrt(0x1p32 + slope * slope));
}

/* From a candidate's line to the first pixel beside its own, along b. */
static int32_t own_radius(const tsr_candidate *candidate)
{
    return (candidate->width + TSR_POSITION_ONE) / 2;
}

/* The slopes of the segments that can cover a candidate. The shorter it is, the more it can lean
 * and still lie inside another's corridor. A thick one is covered at any slope: where thick lines
 * cross, a candidate can cut the corner with nothing but their pixels. */
static uint32_t covering_slopes(const tsr_merger *merger, const tsr_candidate *candidate)
{
    if (tsr_is_thick(candidate))
        return UINT16_MAX;
    const int32_t radius =
        corridor_radius(merger, candidate) + own_radius(candidate) - TSR_POSITION_ONE;
    const int32_t lean = 5 * radius / (candidate->last - candidate->first + 1);
    return slope_bits(candidate->slope, tsr_min(1 + lean / RANGE_WIDTH, MAX_TOLERANCE));
}

int32_t tsr_find_block(const tsr_merger *merger, const tsr_candidate *candidate, int32_t k,
                       bool covered)
{
    const uint32_t slopes = covering_slopes(merger, candidate);
    const uint16_t *map = merger->covered[candidate->steep];
    for (const int32_t last = tsr_nearest_block(candidate->last); k <= last; k++) {
        const int64_t position = tsr_candidate_position(candidate, k * TSR_BLOCK_STEPS);
        if (((map[entry_at(merger, candidate->steep, k, position)] & slopes) != 0) == covered)
            break;
    }
    return k;
}

/* Marks what is within `radius` of the line as visited, and if asked also as covered. */
TSR_INLINE void mark(const tsr_merger *merger, const tsr_candidate *candidate, int32_t radius,
                     bool covers)
{
    const int32_t breadth = breadth_of(merger, candidate->steep);
    const uint16_t bit = (uint16_t)slope_bits(candidate->slope, 0);
    uint16_t *visited = merger->visited[candidate->steep];
    uint16_t *covered = merger->covered[candidate->steep];
    const int32_t last_block = tsr_nearest_block(candidate->last);
    for (int32_t k = tsr_nearest_block(candidate->first); k <= last_block; k++) {
        const int64_t position = tsr_candidate_position(candidate, k * TSR_BLOCK_STEPS);
        const int32_t last = tsr_min((int32_t)((position + radius - 1) >> 16), breadth - 1);
        for (int32_t b = tsr_max((int32_t)((position - radius) >> 16) + 1, 0); b <= last; b++) {
            visited[k * breadth + b] |= bit;
            if (covers)
                covered[k * breadth + b] |= bit;
        }
    }
}

/* The same line, with the roles of a and b exchanged. */
static tsr_candidate transpose(const tsr_candidate *candidate)
{
    const int32_t one_end = candidate->steep ? candidate->segment.x0 : candidate->segment.y0;
    const int32_t other_end = candidate->steep ? candidate->segment.x1 : candidate->segment.y1;
    tsr_candidate transposed = {.slope = (int32_t)((INT64_C(1) << 32) / candidate->slope),
                                .width = candidate->width,
                                .first = tsr_min(one_end, other_end),
                                .last = tsr_max(one_end, other_end),
                                .steep = !candidate->steep};
    const int64_t lead = (int64_t)transposed.first * TSR_POSITION_ONE - candidate->start;
    transposed.start =
        (int64_t)candidate->first * TSR_POSITION_ONE + (lead * transposed.slope >> 16);
    return transposed;
}

void tsr_cover_corridor(const tsr_merger *merger, const tsr_candidate *candidate)
{
    mark(merger, candidate, tsr_max(corridor_radius(merger, candidate), own_radius(candidate)),
         true);
    /* Near a diagonal, a copy may come as a steep candidate or as a shallow one. */
    if (abs(candidate->slope) >= NEAR_DIAGONAL) {
        const tsr_candidate transposed = transpose(candidate);
        mark(merger, &transposed, corridor_radius(merger, &transposed), true);
    }
}

void tsr_mark_visited(const tsr_merger *merger, const tsr_candidate *candidate)
{
    mark(merger, candidate, own_radius(candidate), false);
}

void tsr_cover_pixels(const tsr_merger *merger, const tsr_candidate *candidate)
{
    mark(merger, candidate, own_radius(candidate), true);
}
