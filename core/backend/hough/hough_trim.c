#include "core/backend/hough/hough_trim.h"

enum {
    HIT_DISTANCE = 2,
    NEAR_DISTANCE = 3,
    MIN_EXTENSION = 6 /* fewer steps may be noise, or an edge that crosses */
};

static int32_t pixels_at(const tsr_edge_bits *edges, const tsr_candidate *candidate, int32_t a,
                         int32_t distance)
{
    const int32_t below = (int32_t)(tsr_candidate_position(candidate, a) >> 16);
    int32_t count = 0;
    for (int32_t b = below - distance + 1; b <= below + distance; b++)
        count += tsr_is_edge(edges, candidate->steep, a, b);
    return count;
}

static bool is_hit(const tsr_edge_bits *edges, const tsr_candidate *candidate, int32_t a)
{
    return pixels_at(edges, candidate, a, HIT_DISTANCE) > 0;
}

static tsr_candidate with_ends(const tsr_edge_bits *edges, const tsr_candidate *candidate,
                               int32_t first, int32_t last, uint32_t votes)
{
    tsr_candidate moved = *candidate;
    moved.start = tsr_candidate_position(candidate, first);
    moved.first = first;
    moved.last = last;
    moved.segment = tsr_segment_of(&moved, candidate->steep ? edges->width : edges->height, votes);
    return moved;
}

tsr_candidate tsr_trim_candidate(const tsr_edge_bits *edges, const tsr_candidate *candidate,
                                 int32_t first, int32_t last)
{
    while (first < last && !is_hit(edges, candidate, first))
        first++;
    while (first < last && !is_hit(edges, candidate, last))
        last--;
    uint32_t votes = 0;
    for (int32_t a = first; a <= last; a++)
        votes += is_hit(edges, candidate, a);
    return with_ends(edges, candidate, first, last, votes);
}

/* 1 or -1 if the edge pixels near the line at this step are all on one side of it, else 0. */
static int32_t side_at(const tsr_edge_bits *edges, const tsr_candidate *candidate, int32_t a)
{
    const int32_t below = (int32_t)(tsr_candidate_position(candidate, a) >> 16);
    const bool steep = candidate->steep;
    return (tsr_is_edge(edges, steep, a, below + 1) || tsr_is_edge(edges, steep, a, below + 2)) -
           (tsr_is_edge(edges, steep, a, below) || tsr_is_edge(edges, steep, a, below - 1));
}

/* An edge that bends away stays on one side of the line. Texture does not. */
static int32_t steps_beyond(const tsr_edge_bits *edges, const tsr_candidate *candidate, int32_t end,
                            int32_t direction)
{
    const int32_t side = side_at(edges, candidate, end + direction);
    int32_t steps = 0;
    while (side != 0 && side_at(edges, candidate, end + direction * (steps + 1)) == side)
        steps++;
    return steps >= MIN_EXTENSION ? steps : 0;
}

tsr_candidate tsr_extend_candidate(const tsr_edge_bits *edges, const tsr_candidate *candidate)
{
    const int32_t back = steps_beyond(edges, candidate, candidate->first, -1);
    const int32_t ahead = steps_beyond(edges, candidate, candidate->last, 1);
    return with_ends(edges, candidate, candidate->first - back, candidate->last + ahead,
                     candidate->segment.votes + (uint32_t)(back + ahead));
}

int32_t tsr_count_pixels_near(const tsr_edge_bits *edges, const tsr_candidate *candidate,
                              int32_t first, int32_t last)
{
    int32_t count = 0;
    for (int32_t a = first; a <= last; a++)
        count += pixels_at(edges, candidate, a, NEAR_DISTANCE);
    return count;
}
