/* New tracks: the cell of the grid with the fewest gets its strongest free corner, again and again.
 * Corners that look like noise wait until no other is left. Only the corners that are asked for are
 * ever put in order. */
#include "core/ops/features/corners_scan.h"
#include "core/ops/features/harris_rows.h"
#include "core/ops/tracking/tracker.h"

/* The score sums nine squares of Sobel's eightfold slope, each divided by 4 * 3 * 255. */
#define SCORE_TO_SLOPE_SQUARED (3060.0f * 3060.0f / (9 * 64))

/* In grey levels a pixel. A sensor's noise makes no steeper corner. */
#define FAINT_SLOPE 7.0f

typedef struct grid_cell {
    tsr_ranking corners;
    int32_t tracks;
} grid_cell;

typedef struct top_up {
    const tsr_image *frame;
    const tsr_image *quarter; /* level 2 of its pyramid, or NULL */
    const tsr_tracker_params *params;
    tsr_corner_scan scan;
    uint16_t *cells_of_keys;
    uint64_t *keys_by_cell;
    grid_cell *cells; /* the grid twice: the second has the corners that look like noise */
    int32_t cell_count;
} top_up;

static tsr_corners_job describe_corners(const tsr_context *context, const tsr_image *frame,
                                        const tsr_tracker_params *params)
{
    tsr_corners_job job = {.context = context,
                           .scoring = {.source = frame,
                                       .block = 3,
                                       .gradient = 3,
                                       .border = TSR_BORDER_UNDEFINED,
                                       .formula = {.shi_tomasi = true}},
                           .mask = params->mask,
                           .quality = params->quality,
                           .threshold = fabsf(params->threshold)};
    tsr_complete_scoring(&job.scoring, TSR_HARRIS_SCALE_AUTO);
    job.peak_window = tsr_window_shrink(job.scoring.window, 1, 1);
    return job;
}

static void take_shared(top_up *work, const tsr_corners_job *job, tsr_arena *arena)
{
    /* No two peaks touch. */
    const uint64_t most_corners =
        (uint64_t)(work->frame->width / 2) * (uint64_t)(work->frame->height / 2);
    work->scan = tsr_take_corner_scan(arena, job);
    work->cells_of_keys = tsr_take(arena, most_corners, sizeof(uint16_t));
    work->keys_by_cell = tsr_take(arena, most_corners, sizeof(uint64_t));
    work->cells = tsr_take(arena, 2 * (uint64_t)work->cell_count, sizeof(grid_cell));
}

static int32_t cell_at(const top_up *work, float x, float y)
{
    const int32_t column = (int32_t)x * work->params->grid_columns / work->frame->width;
    const int32_t row = (int32_t)y * work->params->grid_rows / work->frame->height;
    return row * work->params->grid_columns + column;
}

/* A sensor's noise makes faint corners that vanish at a quarter of the size. */
static bool looks_like_noise(const top_up *work, tsr_corner corner)
{
    const float slope_squared = corner.score * SCORE_TO_SLOPE_SQUARED;
    if (!work->quarter || slope_squared > FAINT_SLOPE * FAINT_SLOPE)
        return false;
    const int32_t x = ((int32_t)corner.x + 2) / 4, y = ((int32_t)corner.y + 2) / 4;
    const int32_t right = tsr_min(x + 1, work->quarter->width - 1);
    const int32_t bottom = tsr_min(y + 1, work->quarter->height - 1);
    int32_t least = UINT8_MAX, most = 0;
    for (int32_t j = y - 1; j <= bottom; j++) {
        const uint8_t *row = tsr_row(tsr_iterate(work->quarter), j);
        for (int32_t i = x - 1; i <= right; i++) {
            least = tsr_min(least, row[i]);
            most = tsr_max(most, row[i]);
        }
    }
    return (float)((most - least) * (most - least)) < 4 * slope_squared;
}

static int32_t cell_of_key(const top_up *work, uint64_t key)
{
    const tsr_corner corner = tsr_corner_of_key(key);
    return cell_at(work, corner.x, corner.y) +
           (looks_like_noise(work, corner) ? work->cell_count : 0);
}

static void sort_into_cells(const top_up *work, size_t key_count)
{
    const uint64_t *keys = work->scan.list.keys;
    grid_cell *const end = work->cells + 2 * work->cell_count;
    memset(work->cells, 0, 2 * (size_t)work->cell_count * sizeof(grid_cell));
    for (size_t i = 0; i < key_count; i++) {
        work->cells_of_keys[i] = (uint16_t)cell_of_key(work, keys[i]);
        work->cells[work->cells_of_keys[i]].corners.count++;
    }
    uint64_t *next = work->keys_by_cell;
    for (grid_cell *cell = work->cells; cell < end; cell++) {
        const size_t count = cell->corners.count;
        cell->corners = (tsr_ranking){next, 0};
        next += count;
    }
    for (size_t i = 0; i < key_count; i++) {
        tsr_ranking *corners = &work->cells[work->cells_of_keys[i]].corners;
        corners->keys[corners->count++] = keys[i];
    }
    for (grid_cell *cell = work->cells; cell < end; cell++)
        cell->corners = tsr_rank(cell->corners.keys, cell->corners.count);
}

/* Of the cells with corners left, that with the fewest tracks and then the strongest corner. */
static grid_cell *neediest_cell(const top_up *work, grid_cell *grid)
{
    grid_cell *best = NULL;
    for (grid_cell *cell = grid; cell < grid + work->cell_count; cell++) {
        if (cell->corners.count == 0)
            continue;
        if (!best || cell->tracks < best->tracks ||
            (cell->tracks == best->tracks && cell->corners.keys[0] > best->corners.keys[0]))
            best = cell;
    }
    return best;
}

static bool keeps_margin(const top_up *work, tsr_corner corner)
{
    const int32_t x = (int32_t)corner.x;
    const int32_t y = (int32_t)corner.y;
    return tsr_min(tsr_min(x, work->frame->width - 1 - x),
                   tsr_min(y, work->frame->height - 1 - y)) >= work->params->margin;
}

static void start_track_in(const top_up *work, grid_cell *cell, tsr_tracker *tracker)
{
    while (cell->corners.count > 0) {
        const tsr_corner corner = tsr_corner_of_key(tsr_take_strongest(&cell->corners));
        const tsr_track track = {tracker->next_id, corner.x, corner.y, corner.x, corner.y, 1, 0};
        if (keeps_margin(work, corner) &&
            tsr_place_track(tracker, &track, work->params->min_distance)) {
            tracker->next_id++;
            cell->tracks++;
            return;
        }
    }
}

static void start_tracks(const top_up *work, grid_cell *grid, tsr_tracker *tracker)
{
    for (int32_t i = 0; i < tracker->count; i++)
        grid[cell_at(work, tracker->tracks[i].x, tracker->tracks[i].y)].tracks++;
    while (tracker->count < tracker->max_tracks) {
        grid_cell *cell = neediest_cell(work, grid);
        if (!cell)
            break;
        start_track_in(work, cell, tracker);
    }
}

tsr_status tsr_top_up_tracks(tsr_context *context, tsr_tracker *tracker, const tsr_pyramid *pyramid,
                             const tsr_tracker_params *params)
{
    const tsr_image *frame = tsr_pyramid_level(pyramid, 0);
    const tsr_corners_job job = describe_corners(context, frame, params);
    if (tsr_window_is_empty(job.peak_window))
        return TSR_OK;
    top_up work = {frame, tsr_pyramid_level(pyramid, 2), params,
                   .cell_count = params->grid_columns * params->grid_rows};
    tsr_arena arena = {0};
    take_shared(&work, &job, &arena);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    take_shared(&work, &job, &arena);
    size_t key_count = 0;
    TSR_TRY(tsr_scan_corners(context, &work.scan, &key_count));

    sort_into_cells(&work, key_count);
    start_tracks(&work, work.cells, tracker);
    start_tracks(&work, work.cells + work.cell_count, tracker);
    return TSR_OK;
}
