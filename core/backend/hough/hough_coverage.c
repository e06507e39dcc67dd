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
    MAX_TOLERANCE = 5,
    /* An entry has the ranges twice, from these bits on. */
    COVERED = 1,                 /* a candidate counts as a copy */
    VISITED = 1 << SLOPE_RANGES, /* seeds are skipped: there, and on dropped candidates */
    TILE = 16
};

/* The image's size along b. */
static int32_t breadth_of(const tsr_merger *merger, int32_t steep)
{
    return steep ? merger->job->hough.edges->width : merger->job->hough.edges->height;
}

static int32_t blocks_in_map(const tsr_merger *merger, int32_t steep)
{
    return breadth_of(merger, !steep) / TSR_BLOCK_STEPS + 2;
}

static size_t tiles_in_map(const tsr_merger *merger, int32_t steep)
{
    return (size_t)blocks_in_map(merger, steep) *
           (size_t)tsr_divide_up(breadth_of(merger, steep), TILE);
}

void tsr_take_coverage(tsr_arena *arena, tsr_merger *merger)
{
    for (int32_t steep = 0; steep < 2; steep++)
        merger->tile_starts[steep] = tsr_take(arena, tiles_in_map(merger, steep), sizeof(uint32_t));
    merger->entries = tsr_take(arena, 1 + tiles_in_map(merger, 0) + tiles_in_map(merger, 1),
                               TILE * sizeof *merger->entries);
}

static uint32_t add_tile(tsr_merger *merger)
{
    const uint32_t start = merger->used_entries;
    merger->used_entries += TILE;
    memset(merger->entries + start, 0, TILE * sizeof *merger->entries);
    return start;
}

void tsr_clear_coverage(tsr_merger *merger)
{
    for (int32_t steep = 0; steep < 2; steep++)
        memset(merger->tile_starts[steep], 0, tiles_in_map(merger, steep) * sizeof(uint32_t));
    merger->used_entries = 0;
    add_tile(merger);
}

/* The bit of a slope's range, and `tolerance` bits on each side of it. */
static uint32_t slope_bits(int32_t slope, int32_t tolerance)
{
    const int32_t range = tsr_clamp((slope + TSR_MAX_SLOPE) / RANGE_WIDTH, 0, SLOPE_RANGES - 1);
    return ((2u << 2 * tolerance) - 1) << range >> tolerance & UINT16_MAX;
}

static inline uint32_t entry_at(const tsr_merger *merger, int32_t steep, int32_t k,
                                int64_t position)
{
    const uint32_t b = (uint32_t)tsr_nearest_pixel(position, breadth_of(merger, steep));
    const int32_t tile = (int32_t)(b / TILE) * blocks_in_map(merger, steep) + k;
    return merger->entries[merger->tile_starts[steep][tile] + b % TILE];
}

bool tsr_seed_is_covered(const tsr_merger *merger, const tsr_walk_angle *angle, int32_t k,
                         int64_t position)
{
    return entry_at(merger, angle->steep, k, position) &
           slope_bits(angle->slope, SEED_TOLERANCE) * VISITED;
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
    const uint32_t slopes = covering_slopes(merger, candidate) * COVERED;
    for (const int32_t last = tsr_nearest_block(candidate->last); k <= last; k++) {
        const int64_t position = tsr_candidate_position(candidate, k * TSR_BLOCK_STEPS);
        if (((entry_at(merger, candidate->steep, k, position) & slopes) != 0) == covered)
            break;
    }
    return k;
}

/* Two at a time, from the end; for so few, a vector loop takes longer. */
static inline void set_bits(uint32_t *entries, int32_t count, uint32_t bits)
{
    entries[0] |= bits;
    for (; count > 1; count -= 2) {
        entries[count - 1] |= bits;
        entries[count - 2] |= bits;
    }
}

/* Marks what is within `radius` of the line as VISITED, COVERED or both. */
static void mark(tsr_merger *merger, const tsr_candidate *candidate, int32_t radius, uint32_t as)
{
    const int32_t breadth = breadth_of(merger, candidate->steep);
    const int32_t blocks = blocks_in_map(merger, candidate->steep);
    const uint32_t bits = slope_bits(candidate->slope, 0) * as;
    uint32_t *tile_starts = merger->tile_starts[candidate->steep];
    const int32_t pace = candidate->slope * TSR_BLOCK_STEPS;
    const int32_t last_block = tsr_nearest_block(candidate->last);
    int32_t k = tsr_nearest_block(candidate->first);
    int64_t position = tsr_candidate_position(candidate, k * TSR_BLOCK_STEPS);
    for (; k <= last_block; k++, position += pace) {
        const int32_t end = tsr_min((int32_t)((position + radius - 1) >> 16) + 1, breadth);
        for (int32_t b = tsr_max((int32_t)((position - radius) >> 16) + 1, 0); b < end;) {
            uint32_t *start = &tile_starts[b / TILE * blocks + k];
            if (!*start)
                *start = add_tile(merger);
            const int32_t count = tsr_min(end - b, TILE - b % TILE);
            set_bits(merger->entries + *start + b % TILE, count, bits);
            b += count;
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

void tsr_cover_corridor(tsr_merger *merger, const tsr_candidate *candidate)
{
    mark(merger, candidate, tsr_max(corridor_radius(merger, candidate), own_radius(candidate)),
         COVERED | VISITED);
    /* Near a diagonal, a copy may come as a steep candidate or as a shallow one. */
    if (abs(candidate->slope) >= NEAR_DIAGONAL) {
        const tsr_candidate transposed = transpose(candidate);
        mark(merger, &transposed, corridor_radius(merger, &transposed), COVERED | VISITED);
    }
}

void tsr_mark_visited(tsr_merger *merger, const tsr_candidate *candidate)
{
    mark(merger, candidate, own_radius(candidate), VISITED);
}

void tsr_cover_pixels(tsr_merger *merger, const tsr_candidate *candidate)
{
    mark(merger, candidate, own_radius(candidate), COVERED | VISITED);
}
