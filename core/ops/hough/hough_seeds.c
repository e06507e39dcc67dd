/* Lays out the edge pixels for walks, and finds the seeds of a walk a block at a time. */
#include "core/ops/hough/hough_segments.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* No block that starts farther outside the image than this has a hit. */
    BLOCK_REACH = TSR_BLOCK_STEPS + 1,
    TILE = TSR_CLUTTER_TILE,
    TILE_POSITION_BITS = 20, /* of a position within its tile */
    /* The hits of eight blocks are tested at once, as the bytes of a 64-bit word. Such a group
     * crosses at most this many columns and rows of tiles. */
    GROUP = 8,
    GROUP_COLUMNS = GROUP * TSR_BLOCK_STEPS / TILE,
    GROUP_ROWS = GROUP_COLUMNS + 1
};

#define EACH_BYTE UINT64_C(0x0101010101010101)

static size_t words_in(const tsr_strips *strips)
{
    return (size_t)strips->count * (size_t)strips->stride;
}

static int32_t rows_of_tiles(const tsr_strips *strips)
{
    return (strips->breadth + TSR_STRIP_MARGIN + 2 * BLOCK_REACH) / TILE + 1;
}

static int32_t groups_in(const tsr_strips *strips)
{
    return tsr_divide_up(strips->thresholds_stride, GROUP_COLUMNS);
}

tsr_point_map tsr_take_point_map(tsr_arena *arena, const tsr_image *edges)
{
    tsr_point_map map = {{{.length = edges->width, .breadth = edges->height},
                          {.length = edges->height, .breadth = edges->width}},
                         NULL};
    tsr_pixel_run *runs = tsr_take(arena, TSR_RUN_PATTERNS, sizeof *runs);
    for (tsr_strips *strips = map.strips; strips < map.strips + 2; strips++) {
        strips->runs = runs;
        strips->count = (strips->breadth + TSR_STRIP_MARGIN + 2 * BLOCK_REACH) / 8 + 1;
        strips->stride = tsr_round_up(strips->length, TSR_BLOCK_STEPS) + TSR_BLOCK_STEPS;
        strips->thresholds_stride = tsr_divide_up(strips->stride, TILE);
        strips->words = tsr_take(arena, words_in(strips), sizeof *strips->words);
        strips->thresholds =
            tsr_take(arena, (uint64_t)rows_of_tiles(strips), (size_t)strips->thresholds_stride);
        strips->min_thresholds = tsr_take(arena, GROUP_ROWS * (uint64_t)rows_of_tiles(strips),
                                          (size_t)groups_in(strips));
    }
    map.tile_points = tsr_take(arena, (uint64_t)tsr_divide_up(edges->height, TILE),
                               (size_t)tsr_divide_up(edges->width, TILE) * sizeof(uint16_t));
    return map;
}

/* Transposes 8x8 bytes. Eight rows of 64 pixels become eight squares. */
static void transpose_bytes(uint64_t rows[TSR_PATCH_SIDE])
{
    uint64_t kept = UINT32_MAX;
    TSR_UNROLL
    for (int32_t apart = 4; apart > 0; apart /= 2, kept ^= kept << 8 * apart) {
        TSR_UNROLL
        for (int32_t i = 0; i < TSR_PATCH_SIDE; i++) {
            if (i & apart)
                continue;
            const uint64_t change = (rows[i] >> 8 * apart ^ rows[i + apart]) & kept;
            rows[i] ^= change << 8 * apart;
            rows[i + apart] ^= change;
        }
    }
}

/* Lays 8x8 pixels from (a, b), with a byte for each step, into the two strips that share them. */
static inline void set_square(const tsr_strips *strips, int32_t a, int32_t b, uint64_t square)
{
    uint8_t steps[TSR_BLOCK_STEPS];
    memcpy(steps, &square, sizeof steps);
    uint16_t *words = strips->words + ((b + TSR_STRIP_MARGIN) >> 3) * strips->stride + a;
    uint16_t *before = words - strips->stride;
    /* Squares come in rising b, so the first strip has nothing here yet. */
    for (size_t i = 0; i < TSR_BLOCK_STEPS; i++)
        words[i] = steps[i];
    for (size_t i = 0; i < TSR_BLOCK_STEPS; i++)
        before[i] |= (uint16_t)(steps[i] << 8);
}

/* The tile is clamped into the image. */
static uint8_t threshold_of_tile(const uint16_t *tile_points, const tsr_image *edges,
                                 int32_t column, int32_t row)
{
    const int32_t columns = tsr_divide_up(edges->width, TILE);
    const int32_t rows = tsr_divide_up(edges->height, TILE);
    column = tsr_clamp(column, 0, columns - 1);
    row = tsr_clamp(row, 0, rows - 1);
    const tsr_window around = {tsr_max(column - 1, 0), tsr_max(row - 1, 0),
                               tsr_min(column + 2, columns), tsr_min(row + 2, rows)};
    int32_t points = 0;
    for (int32_t y = row - 1; y <= row + 1; y++)
        for (int32_t x = column - 1; x <= column + 1; x++)
            if (x >= 0 && x < columns && y >= 0 && y < rows)
                points += tile_points[y * columns + x];
    const int32_t width = tsr_min(around.x1 * TILE, edges->width) - around.x0 * TILE;
    const int32_t height = tsr_min(around.y1 * TILE, edges->height) - around.y0 * TILE;
    return (uint8_t)tsr_seed_threshold(points, width * height);
}

/* The table for groups that cross this many rows of tiles. */
static uint8_t *min_thresholds_over(const tsr_strips *strips, int32_t rows)
{
    return strips->min_thresholds + (rows - 1) * rows_of_tiles(strips) * groups_in(strips);
}

static void fill_min_thresholds(const tsr_strips *strips)
{
    const int32_t groups = groups_in(strips);
    const int32_t count = rows_of_tiles(strips) * groups;
    memset(strips->min_thresholds, TSR_MOST_HITS, (size_t)count);
    for (int32_t row = 0; row < rows_of_tiles(strips); row++) {
        for (int32_t a = 0; a < strips->thresholds_stride; a++) {
            uint8_t *least = &strips->min_thresholds[row * groups + a / GROUP_COLUMNS];
            *least =
                (uint8_t)tsr_min(*least, strips->thresholds[row * strips->thresholds_stride + a]);
        }
    }
    for (int32_t rows = 2; rows <= GROUP_ROWS; rows++) {
        const uint8_t *fewer = min_thresholds_over(strips, rows - 1);
        uint8_t *least = min_thresholds_over(strips, rows);
        for (int32_t i = 0; i < count; i++)
            least[i] = (uint8_t)tsr_min(fewer[i], fewer[i + groups < count ? i + groups : i]);
    }
}

/* The steep ones are the shallow ones transposed. Both repeat the image's tiles in the padding. */
static void fill_thresholds(const tsr_point_map *map, const tsr_image *edges)
{
    const tsr_strips shallow = map->strips[0];
    const tsr_strips steep = map->strips[1];
    uint8_t *threshold = shallow.thresholds;
    for (int32_t b = -1; b < rows_of_tiles(&shallow) - 1; b++)
        for (int32_t a = 0; a < shallow.thresholds_stride; a++)
            *threshold++ = threshold_of_tile(map->tile_points, edges, a, b);
    threshold = steep.thresholds;
    const int32_t last_row = tsr_divide_up(edges->height, TILE) - 1;
    for (int32_t b = -1; b < rows_of_tiles(&steep) - 1; b++) {
        const uint8_t *column = shallow.thresholds + tsr_clamp(b, 0, shallow.thresholds_stride - 1);
        for (int32_t a = 0; a < steep.thresholds_stride; a++)
            *threshold++ = column[(tsr_min(a, last_row) + 1) * shallow.thresholds_stride];
    }
    fill_min_thresholds(&shallow);
    fill_min_thresholds(&steep);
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
    for (int32_t y = 0; y < edges->height; y += TSR_PATCH_SIDE) {
        uint16_t *tiles = map->tile_points + y / TILE * columns;
        for (int32_t word = 0; word < votes->words; word++) {
            uint64_t squares[TSR_PATCH_SIDE];
            if (!tsr_read_eight_rows(votes, word, y, squares))
                continue;
            transpose_bytes(squares);
            for (int32_t i = 0; i < TSR_PATCH_SIDE; i++) {
                const int32_t x = word * TSR_WORD_BITS + i * TSR_PATCH_SIDE;
                if (!squares[i])
                    continue;
                set_square(&shallow, x, y, tsr_transpose_square(squares[i]));
                set_square(&steep, y, x, squares[i]);
                tiles[x / TILE] = (uint16_t)(tiles[x / TILE] + __builtin_popcountll(squares[i]));
            }
        }
    }
    fill_thresholds(map, edges);
    tsr_tabulate_runs(shallow.runs);
}

static bool is_within_reach(const tsr_walk *walk, int32_t k)
{
    const int64_t b = tsr_block_position(walk, k) >> 16;
    return b >= -BLOCK_REACH && b < walk->strips->breadth + BLOCK_REACH;
}

/* Finds the range of blocks that are near enough to the image to have a hit. */
static void clip_walk(const tsr_walk *walk, int32_t *first, int32_t *end)
{
    *first = 0;
    *end = tsr_divide_up(walk->strips->length, TSR_BLOCK_STEPS);
    if (walk->angle->slope != 0) {
        /* Doubles hold these exactly, and ARMv7 cannot divide integers. */
        const double pace = walk->angle->slope * TSR_BLOCK_STEPS;
        const double origin = (double)walk->origin;
        const double beyond = walk->strips->breadth + BLOCK_REACH;
        const double low = (-BLOCK_REACH * TSR_POSITION_ONE - origin) / pace;
        const double high = (beyond * TSR_POSITION_ONE - origin) / pace;
        *first = tsr_max(0, (int32_t)(pace > 0 ? low : high));
        *end = tsr_min(*end, (int32_t)(pace > 0 ? high : low) + 1);
    }
    while (*first < *end && !is_within_reach(walk, *first))
        ++*first;
    while (*first < *end && !is_within_reach(walk, *end - 1))
        --*end;
}

static inline uint64_t load_group(const uint8_t *hits)
{
    uint64_t group;
    memcpy(&group, hits, sizeof group);
    return group;
}

_Static_assert(TILE *TSR_POSITION_ONE == 1 << TILE_POSITION_BITS, "a shift finds the tile");

/* Compares each group with the lowest threshold along it. Few blocks pass, and only those are then
 * compared with their own. `hits` must be 0 for eight blocks before `first` and after `end`. */
static int32_t select_seeds(const tsr_walk *walk, const uint8_t *hits, int32_t first, int32_t end,
                            uint16_t *seeds)
{
    const tsr_strips *strips = walk->strips;
    const int32_t groups = groups_in(strips);
    const int32_t slope = walk->angle->slope;
    const int32_t rise = abs(slope) * (GROUP - 1) * TSR_BLOCK_STEPS;
    const uint8_t *min_thresholds =
        min_thresholds_over(strips, tsr_divide_up(rise, TILE * TSR_POSITION_ONE) + 1);
    const int32_t first_group = first / GROUP;
    const int32_t lowest_block = first_group * GROUP + (slope < 0 ? GROUP - 1 : 0);
    int64_t lowest = tsr_block_position(walk, lowest_block) + TSR_STRIP_MARGIN * TSR_POSITION_ONE;
    int32_t count = 0;
    for (int32_t group = first_group; group * GROUP < end; group++) {
        const int32_t row = tsr_max((int32_t)(lowest >> TILE_POSITION_BITS), 0);
        lowest += slope * GROUP * TSR_BLOCK_STEPS;
        const uint64_t least = min_thresholds[row * groups + group];
        const uint8_t *own = hits + group * GROUP;
        const uint64_t both = load_group(own - 1) + load_group(own);
        uint64_t enough = (both + (0x80 - least) * EACH_BYTE) & 0x80 * EACH_BYTE;
        for (; enough; enough &= enough - 1) {
            const int32_t k = group * GROUP + __builtin_ctzll(enough) / 8;
            if (k == end)
                break;
            seeds[count] = (uint16_t)k;
            count +=
                hits[k - 1] + hits[k] >= tsr_threshold_at(strips, k, tsr_block_position(walk, k));
        }
    }
    return count;
}

tsr_seed_scratch tsr_take_seed_scratch(tsr_arena *arena, const tsr_image *edges)
{
    tsr_seed_scratch scratch;
    scratch.hits = tsr_take_with_margin(arena, tsr_most_seeds(edges), GROUP, sizeof *scratch.hits);
    scratch.seeds = tsr_take(arena, (uint64_t)tsr_most_seeds(edges), sizeof *scratch.seeds);
    scratch.patterns = tsr_take(arena, 1, sizeof *scratch.patterns);
    if (scratch.patterns)
        scratch.patterns->slope = TSR_NO_SLOPE;
    return scratch;
}

int32_t tsr_find_seeds(const tsr_hough_kernels *kernels, const tsr_walk *walk,
                       const tsr_seed_scratch *scratch)
{
    int32_t first = 0;
    int32_t end = 0;
    clip_walk(walk, &first, &end);
    if (first >= end)
        return 0;
    const tsr_strips *strips = walk->strips;
    const int64_t position = tsr_block_position(walk, first) + TSR_STRIP_MARGIN * TSR_POSITION_ONE;
    const tsr_block_run run = {strips->words + first * TSR_BLOCK_STEPS, (size_t)strips->stride,
                               (uint64_t)position, walk->angle->slope, scratch->patterns};
    uint8_t *hits = scratch->hits;
    memset(hits + first - GROUP, 0, GROUP);
    memset(hits + end, 0, GROUP);
    kernels->count_hits(&run, hits + first, (size_t)(end - first));
    return select_seeds(walk, hits, first, end, scratch->seeds);
}
