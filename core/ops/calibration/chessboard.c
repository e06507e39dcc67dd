#include "core/ops/calibration/chessboard.h"
#include "core/backend/device.h"
#include "core/backend/kernels.h"
#include "core/base/check.h"

#include <tarsier/pyramid.h>

enum {
    MOST_SEEDS = 300,        /* on each level */
    SEARCHES_PER_CORNER = 6, /* with the next, bounds the work on each level */
    SPARE_SEARCHES = 400
};

typedef struct board_job {
    const tsr_chessboard_kernels *kernels;
    tsr_chessboard_params params;
    tsr_board_pyramid pyramid;
    tsr_saddles saddles;
    tsr_board_grid grid;
    tsr_chessboard_info info;
} board_job;

static void take_shared(board_job *job, const tsr_image *source, tsr_arena *arena)
{
    tsr_board_pyramid *pyramid = &job->pyramid;
    pyramid->levels[0] = *source;
    for (pyramid->count = 1; pyramid->count < TSR_BOARD_LEVELS; pyramid->count++) {
        const int32_t width = tsr_divide_up(pyramid->levels[pyramid->count - 1].width, 2);
        const int32_t height = tsr_divide_up(pyramid->levels[pyramid->count - 1].height, 2);
        if (tsr_min(width, height) < TSR_BOARD_LEAST_SIDE)
            break;
        void *pixels = tsr_take(arena, (uint64_t)width * (uint64_t)height, sizeof(uint8_t));
        pyramid->levels[pyramid->count] = tsr_image_wrap(pixels, width, height, width, TSR_GRAY8);
    }
    job->saddles = tsr_take_saddles(arena, source);
    job->grid.corners = tsr_take(arena, TSR_GRID_SIDE * TSR_GRID_SIDE, sizeof(tsr_grid_corner));
}

static tsr_position place_of(const tsr_saddles *saddles, int32_t index)
{
    return (tsr_position){saddles->edges[0].x[index], saddles->edges[0].y[index]};
}

static tsr_position direction_of(const tsr_saddles *saddles, int32_t index, int32_t edge)
{
    return (tsr_position){saddles->edges[edge].dx[index], saddles->edges[edge].dy[index]};
}

/* The nearest saddle backwards and forwards along one of the seed's edges, or else the seed. The
 * next corner of a board has the same edge, but with the colours swapped. */
static void find_neighbors(const board_job *job, int32_t seed, int32_t edge,
                           tsr_position neighbors[2])
{
    const tsr_saddles *saddles = &job->saddles;
    const tsr_position at = place_of(saddles, seed), direction = direction_of(saddles, seed, edge);
    const size_t count = job->kernels->aligned(&saddles->edges[1 - edge], at, direction,
                                               saddles->indices, (size_t)saddles->count);
    float nearest[2] = {INFINITY, INFINITY};
    neighbors[0] = neighbors[1] = at;
    for (size_t i = 0; i < count; i++) {
        const tsr_position other = place_of(saddles, saddles->indices[i]);
        const tsr_position way = tsr_subtract2f(other, at);
        const bool is_forwards = tsr_dot2f(way, direction) > 0;
        if (tsr_dot2f(way, way) < nearest[is_forwards]) {
            nearest[is_forwards] = tsr_dot2f(way, way);
            neighbors[is_forwards] = other;
        }
    }
}

/* Tries the two bright squares at the seed. One that lacks a neighbour has no area. */
static bool start_grid(board_job *job, int32_t seed, int32_t *budget)
{
    const tsr_saddles *saddles = &job->saddles;
    tsr_position neighbors[2][2];
    for (int32_t edge = 0; edge < 2; edge++)
        find_neighbors(job, seed, edge, neighbors[edge]);
    const tsr_position at = place_of(saddles, seed);
    const bool is_clockwise =
        tsr_cross2f(direction_of(saddles, seed, 0), direction_of(saddles, seed, 1)) > 0;
    for (int32_t way = 0; way < 2; way++) {
        const tsr_position corners[] = {at, neighbors[0][way], neighbors[1][way == is_clockwise]};
        if (tsr_cross2f(tsr_subtract2f(corners[1], at), tsr_subtract2f(corners[2], at)) > 0 &&
            tsr_seed_grid(&job->pyramid, corners, &job->grid, budget))
            return true;
    }
    return false;
}

/* The saddles of a grid would only grow the same one again. */
static void spend_saddles(board_job *job, int32_t level)
{
    const tsr_board_grid *grid = &job->grid;
    const float radius = (float)(2 << level);
    for (int32_t j = grid->window.y0; j < grid->window.y1; j++)
        for (int32_t i = grid->window.x0; i < grid->window.x1; i++) {
            const tsr_position at = tsr_grid_at(grid, i, j)->at;
            for (int32_t k = 0; k < job->saddles.count; k++) {
                const tsr_position way = tsr_subtract2f(place_of(&job->saddles, k), at);
                if (fabsf(way.x) < radius && fabsf(way.y) < radius)
                    job->saddles.is_spent[k] = true;
            }
        }
}

/* Notes the size of a whole board, with the longer side where the caller has it. */
static bool has_wanted_size(board_job *job)
{
    const int32_t width = tsr_window_width(job->grid.window);
    const int32_t height = tsr_window_height(job->grid.window);
    const bool is_swapped = (width > height) != (job->params.columns > job->params.rows);
    const tsr_chessboard_info seen = {is_swapped ? height : width, is_swapped ? width : height, 0};
    if (seen.columns == job->params.columns && seen.rows == job->params.rows)
        return true;
    if (tsr_min(width, height) >= TSR_MIN_CHESSBOARD_SIDE &&
        width * height > job->info.columns * job->info.rows)
        job->info = seen;
    return false;
}

static bool search_level(board_job *job, int32_t level)
{
    int32_t budget = SEARCHES_PER_CORNER * job->params.columns * job->params.rows + SPARE_SEARCHES;
    int32_t seeds = 0;
    for (int32_t i = 0; i < job->saddles.count && budget > 0 && seeds < MOST_SEEDS; i++) {
        if (job->saddles.is_spent[i])
            continue;
        seeds++;
        if (!start_grid(job, i, &budget))
            continue;
        if (tsr_grow_grid(&job->pyramid, &job->grid, &budget) && has_wanted_size(job) &&
            tsr_refine_grid(&job->pyramid, &job->grid))
            return true;
        spend_saddles(job, level);
    }
    return false;
}

/* One of the four ways to read a grid: the first corner, and the step along a row. The step to the
 * next row is a quarter turn clockwise from that. */
typedef struct reading {
    int32_t i, j, step_i, step_j;
} reading;

static tsr_position read_corner(const tsr_board_grid *grid, reading way, int32_t column,
                                int32_t row)
{
    return tsr_grid_at(grid, way.i + column * way.step_i - row * way.step_j,
                       way.j + column * way.step_j + row * way.step_i)
        ->at;
}

static reading choose_reading(const tsr_board_grid *grid, int32_t columns, int32_t rows)
{
    const tsr_window window = grid->window;
    const reading ways[] = {{window.x0, window.y0, 1, 0},
                            {window.x1 - 1, window.y0, 0, 1},
                            {window.x1 - 1, window.y1 - 1, -1, 0},
                            {window.x0, window.y1 - 1, 0, -1}};
    reading best = ways[0];
    float best_merit = -INFINITY;
    for (size_t k = 0; k < TSR_COUNT_OF(ways); k++) {
        const reading way = ways[k];
        if (columns != (way.step_i ? tsr_window_width(window) : tsr_window_height(window)))
            continue;
        const bool is_black = (way.i + way.j + way.step_j) & 1;
        const tsr_position run = tsr_subtract2f(read_corner(grid, way, columns - 1, rows / 2),
                                                read_corner(grid, way, 0, rows / 2));
        /* The slight lean settles it for rows that run straight up or down. */
        const float merit = (is_black ? 4.0f : 0.0f) + (run.x + 0.01f * run.y) / tsr_length2f(run);
        if (merit > best_merit) {
            best_merit = merit;
            best = way;
        }
    }
    return best;
}

static tsr_count list_corners(const board_job *job, tsr_position *corners, size_t capacity)
{
    const int32_t columns = job->params.columns;
    const size_t total = (size_t)columns * (size_t)job->params.rows;
    const tsr_count count = {total < capacity ? total : capacity, total > capacity};
    const reading way = choose_reading(&job->grid, columns, job->params.rows);
    for (int32_t k = 0; (size_t)k < count.stored; k++)
        corners[k] = read_corner(&job->grid, way, k % columns, k / columns);
    return count;
}

static tsr_status find_board(tsr_context *context, const tsr_image *source, board_job *job,
                             bool *is_found)
{
    tsr_arena shared = {0};
    take_shared(job, source, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_shared(job, source, &shared);
    TSR_TRY(tsr_reserve_saddle_scratch(context, source));
    const tsr_image *levels = job->pyramid.levels;
    for (int32_t level = 1; level < job->pyramid.count; level++)
        TSR_TRY(tsr_pyramid_down(context, &levels[level - 1], NULL, &levels[level]));
    for (int32_t level = job->pyramid.count - 1; level >= 0 && !*is_found; level--) {
        TSR_TRY(tsr_find_saddles(context, &job->pyramid, level, &job->saddles));
        *is_found = search_level(job, level);
    }
    return TSR_OK;
}

tsr_status tsr_check_board(tsr_error *error, int32_t columns, int32_t rows)
{
    TSR_TRY(
        tsr_check_int(error, "columns", columns, TSR_MIN_CHESSBOARD_SIDE, TSR_MAX_CHESSBOARD_SIDE));
    return tsr_check_int(error, "rows", rows, TSR_MIN_CHESSBOARD_SIDE, TSR_MAX_CHESSBOARD_SIDE);
}

tsr_status tsr_chessboard(tsr_context *context, const tsr_image *source,
                          const tsr_chessboard_params *params, tsr_position *corners,
                          size_t capacity, tsr_count *count, tsr_chessboard_info *info)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    board_job job = {.kernels = context->kernels->chessboard, .params = TSR_CHESSBOARD_DEFAULTS};
    TSR_TRY(tsr_require_cpu(context, "the chessboard detector"));
    TSR_TRY(tsr_read_params(error, params, &job.params, sizeof job.params));
    TSR_TRY(tsr_check_board(error, job.params.columns, job.params.rows));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_list(error, "corners", corners, capacity, count));

    bool is_found = false;
    if (tsr_min(source->width, source->height) >= TSR_BOARD_LEAST_SIDE)
        TSR_TRY(find_board(context, source, &job, &is_found));
    *count = is_found ? list_corners(&job, corners, capacity) : (tsr_count){0};
    if (info && is_found)
        *info = (tsr_chessboard_info){job.params.columns, job.params.rows,
                                      tsr_grid_blur(source, &job.grid)};
    else if (info)
        *info = job.info;
    return TSR_OK;
}
