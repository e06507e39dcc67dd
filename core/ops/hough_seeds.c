/* Laying out the points for walks, and finding seeds eight steps at a time. */
#include "core/ops/hough_segments.h"

#include <string.h>

enum {
    /* No block that starts farther outside the image than this has a hit. */
    BLOCK_REACH = TSR_BLOCK_STEPS + 1,
    TILE = TSR_CLUTTER_TILE
};

static size_t words_in(const tsr_strips *strips)
{
    const int32_t count = (strips->breadth + TSR_STRIP_MARGIN + 2 * BLOCK_REACH) / 8 + 1;
    return (size_t)count * (size_t)strips->stride;
}

static int32_t rows_of_needs(const tsr_strips *strips)
{
    return (strips->breadth + TSR_STRIP_MARGIN + 2 * BLOCK_REACH) / TILE + 1;
}

tsr_point_map tsr_take_point_map(tsr_arena *arena, const tsr_image *edges)
{
    tsr_point_map map = {{{.length = edges->width, .breadth = edges->height},
                          {.length = edges->height, .breadth = edges->width}},
                         NULL};
    for (tsr_strips *strips = map.strips; strips < map.strips + 2; strips++) {
        strips->stride = tsr_round_up(strips->length, TSR_BLOCK_STEPS) + TSR_BLOCK_STEPS;
        strips->needs_stride = tsr_divide_up(strips->stride, TILE);
        strips->words = tsr_take(arena, words_in(strips), sizeof *strips->words);
        strips->needs =
            tsr_take(arena, (uint64_t)rows_of_needs(strips), (size_t)strips->needs_stride);
    }
    map.tile_points = tsr_take(arena, (uint64_t)tsr_divide_up(edges->height, TILE),
                               (size_t)tsr_divide_up(edges->width, TILE) * sizeof(uint16_t));
    return map;
}

static inline void set_point(const tsr_strips *strips, int32_t a, int32_t b)
{
    const int32_t padded = b + TSR_STRIP_MARGIN;
    uint16_t *word = strips->words + (padded >> 3) * strips->stride + a;
    word[0] |= (uint16_t)(1 << (padded & 7));
    word[-strips->stride] |= (uint16_t)(256 << (padded & 7));
}

/* The tile is clamped into the image. */
static uint8_t need_of_tile(const uint16_t *tile_points, const tsr_image *edges, int32_t column,
                            int32_t row)
{
    const int32_t columns = tsr_divide_up(edges->width, TILE);
    const int32_t rows = tsr_divide_up(edges->height, TILE);
    column = tsr_clamp(column, 0, columns - 1);
    row = tsr_clamp(row, 0, rows - 1);
    const tsr_window around = {tsr_max(column - 1, 0), tsr_max(row - 1, 0),
                               tsr_min(column + 2, columns), tsr_min(row + 2, rows)};
    int32_t points = 0;
    for (int32_t y = around.y0; y < around.y1; y++)
        for (int32_t x = around.x0; x < around.x1; x++)
            points += tile_points[y * columns + x];
    const int32_t width = tsr_min(around.x1 * TILE, edges->width) - around.x0 * TILE;
    const int32_t height = tsr_min(around.y1 * TILE, edges->height) - around.y0 * TILE;
    return (uint8_t)tsr_hits_needed(points, width * height);
}

static void fill_needs(const tsr_point_map *map, const tsr_image *edges, int32_t steep)
{
    const tsr_strips *strips = &map->strips[steep];
    uint8_t *need = strips->needs;
    for (int32_t b = -1; b < rows_of_needs(strips) - 1; b++)
        for (int32_t a = 0; a < strips->needs_stride; a++)
            *need++ = need_of_tile(map->tile_points, edges, steep ? b : a, steep ? a : b);
}

void tsr_fill_point_map(const tsr_point_map *map, const tsr_hough_votes *votes)
{
    const tsr_image *edges = votes->job->edges;
    const tsr_strips shallow = map->strips[0];
    const tsr_strips steep = map->strips[1];
    const int32_t columns = tsr_divide_up(edges->width, TILE);
    memset(shallow.words, 0, words_in(&shallow) * sizeof *shallow.words);
    memset(steep.words, 0, words_in(&steep) * sizeof *steep.words);
    memset(map->tile_points, 0,
           (size_t)columns * (size_t)tsr_divide_up(edges->height, TILE) * sizeof(uint16_t));
    for (int32_t y = 0; y < edges->height; y++) {
        uint16_t *tiles = map->tile_points + y / TILE * columns;
        for (int32_t word = 0; word < votes->words; word++) {
            for (uint64_t bits = votes->bits[y * votes->words + word]; bits; bits &= bits - 1) {
                const int32_t x = word * TSR_WORD_BITS + __builtin_ctzll(bits);
                set_point(&shallow, x, y);
                set_point(&steep, y, x);
                tiles[(uint32_t)x / TILE]++;
            }
        }
    }
    fill_needs(map, edges, 0);
    fill_needs(map, edges, 1);
}

static bool is_within_reach(const tsr_walk *walk, int32_t k)
{
    const int64_t b = tsr_block_position(walk, k) >> 16;
    return b >= -BLOCK_REACH && b < walk->strips->breadth + BLOCK_REACH;
}

/* The blocks that can have a hit. */
static void clip_walk(const tsr_walk *walk, int32_t *first, int32_t *end)
{
    *first = 0;
    *end = tsr_divide_up(walk->strips->length, TSR_BLOCK_STEPS);
    const int64_t pace = (int64_t)walk->course->slope * TSR_BLOCK_STEPS;
    if (pace != 0) {
        const int64_t low = (-BLOCK_REACH * TSR_POSITION_ONE - walk->origin) / pace;
        const int64_t high =
            ((int64_t)(walk->strips->breadth + BLOCK_REACH) * TSR_POSITION_ONE - walk->origin) /
            pace;
        *first = tsr_max(0, (int32_t)(pace > 0 ? low : high));
        *end = tsr_min(*end, (int32_t)(pace > 0 ? high : low) + 1);
    }
    while (*first < *end && !is_within_reach(walk, *first))
        ++*first;
    while (*first < *end && !is_within_reach(walk, *end - 1))
        --*end;
}

int32_t tsr_find_seeds(const tsr_hough_kernels *kernels, const tsr_walk *walk, uint8_t *hits,
                       uint16_t *seeds)
{
    int32_t first = 0;
    int32_t end = 0;
    clip_walk(walk, &first, &end);
    if (first >= end)
        return 0;
    const tsr_strips strips = *walk->strips;
    const int32_t slope = walk->course->slope;
    int64_t position = tsr_block_position(walk, first);
    const tsr_block_run run = {strips.words + first * TSR_BLOCK_STEPS, (size_t)strips.stride,
                               (uint64_t)(position + TSR_STRIP_MARGIN * TSR_POSITION_ONE), slope};
    kernels->count_hits(&run, hits + first, (size_t)(end - first));

    int32_t count = 0;
    int32_t before = 0;
    for (int32_t k = first; k < end; k++, position += slope * TSR_BLOCK_STEPS) {
        const int32_t both = before + hits[k];
        before = hits[k];
        if (both >= tsr_need_at(&strips, k, position))
            seeds[count++] = (uint16_t)k;
    }
    return count;
}
