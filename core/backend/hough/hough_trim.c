/* The edge pixels are read a block of steps at a time, as a byte for each step: its cut. A cut has
 * a bit for each of the six pixels along b that are nearest to the line. */
#include "core/backend/hough/hough_trim.h"

enum {
    CUT_PIXELS = 6,
    WHOLE_CUT = (1 << CUT_PIXELS) - 1,
    /* The two pixels on each side of the line that make a step a hit. */
    LOW_SIDE = 0x06,
    HIGH_SIDE = 0x18,
    MIN_EXTENSION = 6 /* fewer steps may be noise, or an edge that crosses */
};

#define EACH_BYTE UINT64_C(0x0101010101010101)

static int32_t start_of_cut(int64_t position)
{
    return (int32_t)(position >> 16) + 1 - CUT_PIXELS / 2;
}

/* The 16 pixels from x = 16 * index on. 0 outside the image. */
static inline uint32_t word_in_row(const tsr_edge_bits *edges, const uint8_t *row, int32_t index)
{
    if ((uint32_t)index > ((uint32_t)edges->width - 1) / 16)
        return 0;
    const uint8_t *bytes = row + (size_t)index * edges->per_16_columns;
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static uint64_t steep_cuts(tsr_edge_bits edges, int64_t position, int32_t slope, int32_t k)
{
    const int32_t rows = k < 0 ? 0 : tsr_min(edges.height - k * TSR_BLOCK_STEPS, TSR_BLOCK_STEPS);
    uint64_t cuts = 0;
    for (int32_t i = 0; i < rows; i++, position += slope) {
        const uint8_t *row = edges.bytes + (size_t)k * edges.per_8_rows + (size_t)i * edges.per_row;
        const int32_t x = start_of_cut(position);
        uint32_t pixels = word_in_row(&edges, row, x >> 4);
        if ((x & 15) > 16 - CUT_PIXELS)
            pixels |= word_in_row(&edges, row, (x >> 4) + 1) << 16;
        cuts |= (uint64_t)(pixels >> (x & 15) & WHOLE_CUT) << 8 * i;
    }
    return cuts;
}

/* A byte for each column of block k, with its pixels in up to eight rows. */
static inline uint64_t columns_of(const tsr_edge_bits *edges, int32_t k, int32_t top,
                                  int32_t bottom)
{
    if (k < 0 || k * TSR_BLOCK_STEPS >= edges->width)
        return 0;
    const uint8_t *bytes = edges->bytes + (size_t)(k / 2) * edges->per_16_columns + k % 2;
    uint64_t rows = 0;
    for (int32_t y = tsr_min(bottom, edges->height) - 1; y >= tsr_max(top, 0); y--)
        rows |= (uint64_t)bytes[tsr_edge_row_offset(edges, y)] << 8 * (y - top);
    return tsr_transpose_square(rows);
}

/* At the greatest slope, the cuts of a block span 15 rows. */
static uint64_t shallow_cuts(tsr_edge_bits edges, int64_t position, int32_t slope, int32_t k)
{
    const int32_t one_end = start_of_cut(position);
    const int32_t other_end = start_of_cut(position + slope * (TSR_BLOCK_STEPS - 1));
    const int32_t top = tsr_min(one_end, other_end);
    const int32_t bottom = tsr_max(one_end, other_end) + CUT_PIXELS;
    const uint64_t upper = columns_of(&edges, k, top, tsr_min(bottom, top + 8));
    if (one_end == other_end)
        return upper;
    const uint64_t lower = bottom > top + 8 ? columns_of(&edges, k, top + 8, bottom) : 0;
    uint64_t cuts = 0;
    TSR_UNROLL
    for (int32_t i = 0; i < TSR_BLOCK_STEPS; i++, position += slope) {
        const uint64_t column = (upper >> 8 * i & 0xFF) | lower >> 8 * i << 8;
        cuts |= (column >> (start_of_cut(position) - top) & WHOLE_CUT) << 8 * i;
    }
    return cuts;
}

static uint64_t cuts_of_block(const tsr_edge_bits *edges, const tsr_candidate *candidate, int32_t k)
{
    const int64_t position = tsr_candidate_position(candidate, k * TSR_BLOCK_STEPS);
    return candidate->steep ? steep_cuts(*edges, position, candidate->slope, k)
                            : shallow_cuts(*edges, position, candidate->slope, k);
}

/* Of block k, with 0 for its steps before `first` and after `last`. */
static uint64_t cuts_between(const tsr_edge_bits *edges, const tsr_candidate *candidate, int32_t k,
                             int32_t first, int32_t last)
{
    const int32_t before = tsr_max(first - k * TSR_BLOCK_STEPS, 0);
    const int32_t after = tsr_max((k + 1) * TSR_BLOCK_STEPS - 1 - last, 0);
    return cuts_of_block(edges, candidate, k) & UINT64_MAX << 8 * before & UINT64_MAX >> 8 * after;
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
    int32_t first_hit = last;
    int32_t last_hit = last;
    uint32_t votes = 0;
    for (int32_t k = first >> 3; k <= last >> 3; k++) {
        const uint64_t near =
            cuts_between(edges, candidate, k, first, last) & (LOW_SIDE | HIGH_SIDE) * EACH_BYTE;
        const uint64_t hits = (near + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE;
        if (!hits)
            continue;
        first_hit = tsr_min(first_hit, k * TSR_BLOCK_STEPS + __builtin_ctzll(hits) / 8);
        last_hit = (k + 1) * TSR_BLOCK_STEPS - 1 - __builtin_clzll(hits) / 8;
        votes += (uint32_t)(hits * EACH_BYTE >> 56);
    }
    return with_ends(edges, candidate, first_hit, last_hit, votes);
}

/* 1 or -1 if the edge pixels near the line at step a are all on one side of it, else 0. */
static int32_t side_at(uint64_t cuts, int32_t a)
{
    const uint64_t cut = cuts >> 8 * (a & 7);
    return ((cut & HIGH_SIDE) != 0) - ((cut & LOW_SIDE) != 0);
}

/* An edge that bends away stays on one side of the line. Texture does not. */
static int32_t steps_beyond(const tsr_edge_bits *edges, const tsr_candidate *candidate, int32_t end,
                            int32_t direction)
{
    int32_t a = end + direction;
    uint64_t cuts = cuts_of_block(edges, candidate, a >> 3);
    const int32_t side = side_at(cuts, a);
    int32_t steps = 0;
    for (; side != 0 && side_at(cuts, a) == side; a += direction, steps++)
        if ((a + direction) >> 3 != a >> 3)
            cuts = cuts_of_block(edges, candidate, (a + direction) >> 3);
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
    for (int32_t k = first >> 3; first <= last && k <= last >> 3; k++)
        count += __builtin_popcountll(cuts_between(edges, candidate, k, first, last));
    return count;
}
