/* The strongest saddle points of one level, with the directions of their edges. */
#include "core/backend/kernels.h"
#include "core/base/ranking.h"
#include "core/base/stripes.h"
#include "core/ops/calibration/chessboard.h"

#include <string.h>

enum {
    MARGIN = TSR_SADDLE_RADIUS + 1, /* of the ring and the smoothing */
    RING_ROWS = 2 * TSR_SADDLE_RADIUS + 1,
    TILE = 4, /* each square of this side keeps one peak, which bounds the list */
    PIXEL_COST = 8,
    PIXELS_PER_SADDLE = 1024,
    LEAST_SADDLES = 200,
    MOST_SADDLES = 2000
};

typedef struct saddle_job {
    const tsr_chessboard_kernels *kernels;
    const tsr_image *image;
    tsr_window window; /* the pixels that have a score */
    /* The score of each tile's best peak, and in the low byte its place in the tile; or 0. */
    uint16_t *tiles;
    int32_t tile_columns, tile_rows;
} saddle_job;

typedef struct stripe_buffers {
    tsr_iterator smoothed, scores;
    uint16_t *peak_columns;
} stripe_buffers;

static stripe_buffers take_buffers(tsr_arena *arena, int32_t width)
{
    stripe_buffers buffers;
    buffers.smoothed = tsr_take_ring(arena, RING_ROWS, width, TSR_SADDLE_RADIUS, sizeof(uint8_t));
    buffers.scores = tsr_take_ring(arena, 3, width, 1, sizeof(uint8_t));
    buffers.peak_columns = tsr_take(arena, (uint64_t)width / 2 + 1, sizeof(uint16_t));
    return buffers;
}

static size_t buffer_bytes(int32_t width)
{
    tsr_arena needed = {0};
    take_buffers(&needed, width);
    return needed.used;
}

static int32_t most_saddles(const tsr_image *image)
{
    const int64_t share = (int64_t)image->width * image->height / PIXELS_PER_SADDLE;
    return tsr_clamp((int32_t)share, LEAST_SADDLES, MOST_SADDLES);
}

tsr_saddles tsr_take_saddles(tsr_arena *arena, const tsr_image *source)
{
    const uint64_t tiles = (uint64_t)(source->width / TILE) * (uint64_t)(source->height / TILE);
    const uint64_t most = (uint64_t)most_saddles(source);
    tsr_saddles saddles = {0};
    float *x = tsr_take(arena, most, sizeof *x);
    float *y = tsr_take(arena, most, sizeof *y);
    for (tsr_saddle_edges *edges = saddles.edges; edges < saddles.edges + 2; edges++) {
        *edges = (tsr_saddle_edges){.x = x, .y = y};
        edges->dx = tsr_take(arena, most, sizeof *edges->dx);
        edges->dy = tsr_take(arena, most, sizeof *edges->dy);
    }
    saddles.is_spent = tsr_take(arena, most, sizeof *saddles.is_spent);
    saddles.indices = tsr_take(arena, most, sizeof *saddles.indices);
    saddles.keys = tsr_take(arena, most, sizeof *saddles.keys);
    saddles.tiles = tsr_take(arena, tiles, sizeof *saddles.tiles);
    return saddles;
}

tsr_status tsr_reserve_saddle_scratch(tsr_context *context, const tsr_image *source)
{
    return tsr_reserve_worker_scratch(context, context->threads, buffer_bytes(source->width));
}

static void smooth_row(const saddle_job *job, const stripe_buffers *buffers, int32_t y)
{
    const tsr_iterator rows = tsr_iterate(job->image);
    job->kernels->smooth((const uint8_t *)tsr_row(rows, y) + 1, rows.stride,
                         (uint8_t *)tsr_row(buffers->smoothed, y) - TSR_SADDLE_RADIUS,
                         (size_t)job->image->width - 2);
}

static void score_row(const saddle_job *job, const stripe_buffers *buffers, int32_t y)
{
    const size_t width = (size_t)tsr_window_width(job->window);
    uint8_t *scores = tsr_row(buffers->scores, y);
    scores[-1] = scores[width] = 0;
    if (y < job->window.y0 || y >= job->window.y1) {
        memset(scores, 0, width);
        return;
    }
    smooth_row(job, buffers, y + TSR_SADDLE_RADIUS);
    const uint8_t *rows[RING_ROWS];
    for (int32_t i = 0; i < RING_ROWS; i++)
        rows[i] = tsr_row(buffers->smoothed, y - TSR_SADDLE_RADIUS + i);
    job->kernels->score(rows, scores, width);
}

static void collect_row(const saddle_job *job, const stripe_buffers *buffers, int32_t y)
{
    const uint8_t *scores = tsr_row(buffers->scores, y);
    const size_t count = job->kernels->peaks(tsr_row(buffers->scores, y - 1), scores,
                                             tsr_row(buffers->scores, y + 1), buffers->peak_columns,
                                             (size_t)tsr_window_width(job->window));
    const int32_t row = y - MARGIN;
    uint16_t *tiles = job->tiles + (size_t)(row / TILE) * (size_t)job->tile_columns;
    for (size_t i = 0; i < count; i++) {
        const int32_t column = buffers->peak_columns[i];
        const int32_t entry = scores[column] << 8 | (row % TILE * TILE + column % TILE);
        tiles[column / TILE] = (uint16_t)tsr_max(tiles[column / TILE], entry);
    }
}

/* The stripe's window counts tiles. */
static void saddle_stripe(const void *argument, tsr_stripe *stripe)
{
    const saddle_job *job = argument;
    const stripe_buffers buffers = take_buffers(&stripe->scratch, job->image->width);
    const size_t columns = (size_t)job->tile_columns;
    memset(job->tiles + (size_t)stripe->window.y0 * columns, 0,
           (size_t)tsr_window_height(stripe->window) * columns * sizeof *job->tiles);
    const int32_t y0 = MARGIN + stripe->window.y0 * TILE;
    const int32_t y1 = tsr_min(MARGIN + stripe->window.y1 * TILE, job->window.y1);
    const int32_t first_scored = tsr_max(y0 - 1, MARGIN);
    for (int32_t y = -TSR_SADDLE_RADIUS; y < TSR_SADDLE_RADIUS; y++)
        smooth_row(job, &buffers, first_scored + y);
    for (int32_t y = y0 - 1; y <= y1; y++) {
        score_row(job, &buffers, y);
        if (y > y0)
            collect_row(job, &buffers, y - 1);
    }
}

/* Of the tiles with the `most` highest scores; among equals, the first. */
static size_t list_keys(const saddle_job *job, size_t most, uint64_t *keys)
{
    const uint32_t tile_count = (uint32_t)job->tile_columns * (uint32_t)job->tile_rows;
    uint32_t histogram[UINT8_MAX + 1] = {0};
    for (uint32_t i = 0; i < tile_count; i++)
        histogram[job->tiles[i] >> 8]++;
    uint32_t least = UINT8_MAX;
    size_t room_at_least = most;
    for (; least > 1 && histogram[least] < room_at_least; least--)
        room_at_least -= histogram[least];
    size_t count = 0;
    for (uint32_t i = 0; i < tile_count; i++) {
        const uint32_t score = job->tiles[i] >> 8u;
        if (score < least || (score == least && room_at_least == 0))
            continue;
        room_at_least -= score == least;
        keys[count++] = tsr_rank_key(score, i);
    }
    return count;
}

/* The sums of opposite pixels cross their middle twice in half a turn, once at each edge. */
static bool find_edges(const tsr_image *image, int32_t x, int32_t y, tsr_position edges[2])
{
    const tsr_iterator rows = tsr_iterate(image);
    const uint8_t *center = (const uint8_t *)tsr_row(rows, y) + x;
    int32_t sums[TSR_SADDLE_DIAMETERS];
    int32_t low = INT32_MAX;
    int32_t high = 0;
    for (size_t i = 0; i < TSR_SADDLE_DIAMETERS; i++) {
        const ptrdiff_t offset = tsr_saddle_y[i] * rows.stride + tsr_saddle_x[i];
        sums[i] = center[offset] + center[-offset];
        low = tsr_min(low, sums[i]);
        high = tsr_max(high, sums[i]);
    }
    int32_t crossings = 0;
    for (size_t i = 0; i < TSR_SADDLE_DIAMETERS; i++) {
        const size_t next = (i + 1) % TSR_SADDLE_DIAMETERS;
        const int32_t before = 2 * sums[i] - low - high;
        const int32_t after = 2 * sums[next] - low - high;
        if ((before > 0) == (after > 0))
            continue;
        const tsr_position from = {tsr_saddle_x[i], tsr_saddle_y[i]};
        const tsr_position to = {(float)(next ? tsr_saddle_x[next] : -tsr_saddle_x[0]),
                                 tsr_saddle_y[next]};
        const tsr_position edge = tsr_add_scaled2f(from, (float)before / (float)(before - after),
                                                   tsr_subtract2f(to, from));
        edges[before > 0] = tsr_scale2f(edge, 1 / tsr_length2f(edge));
        crossings++;
    }
    return crossings == 2;
}

static void add_saddle(tsr_saddles *saddles, tsr_position at, const tsr_position edges[2])
{
    const int32_t index = saddles->count++;
    saddles->edges[0].x[index] = at.x;
    saddles->edges[0].y[index] = at.y;
    for (size_t i = 0; i < 2; i++) {
        saddles->edges[i].dx[index] = edges[i].x;
        saddles->edges[i].dy[index] = edges[i].y;
    }
    saddles->is_spent[index] = false;
}

tsr_status tsr_find_saddles(tsr_context *context, const tsr_board_pyramid *pyramid, int32_t level,
                            tsr_saddles *saddles)
{
    const tsr_image *image = &pyramid->levels[level];
    saddle_job job = {context->kernels->chessboard, image,
                      tsr_window_shrink(tsr_image_window(image), MARGIN, MARGIN),
                      .tiles = saddles->tiles};
    job.tile_columns = tsr_divide_up(tsr_window_width(job.window), TILE);
    job.tile_rows = tsr_divide_up(tsr_window_height(job.window), TILE);
    const tsr_stripe_plan plan = tsr_plan_stripes(
        context, (tsr_window){0, 0, job.tile_columns, job.tile_rows}, 1, PIXEL_COST * TILE * TILE);
    TSR_TRY(tsr_run_stripes(context, &plan, buffer_bytes(image->width), saddle_stripe, &job));

    tsr_ranking ranking =
        tsr_rank(saddles->keys, list_keys(&job, (size_t)most_saddles(image), saddles->keys));
    saddles->count = 0;
    while (ranking.count > 0) {
        const int32_t tile = (int32_t)tsr_key_place(tsr_take_strongest(&ranking));
        const int32_t place = job.tiles[tile] & UINT8_MAX;
        const int32_t x = MARGIN + tile % job.tile_columns * TILE + place % TILE;
        const int32_t y = MARGIN + tile / job.tile_columns * TILE + place / TILE;
        tsr_position edges[2] = {{0}};
        if (find_edges(image, x, y, edges))
            add_saddle(saddles, (tsr_position){(float)(x << level), (float)(y << level)}, edges);
    }
    return TSR_OK;
}
