#include <tarsier/equalize.h>

#include "core/base/border.h"
#include "core/base/check.h"
#include "core/base/stripes.h"
#include "core/ops/color/equalize_levels.h"

#include <float.h>

enum {
    TALLY_COST = 4,
    BLEND_COST = 8,
    WHOLE_SHARE = 1 << 15,
    BAND_ROWS = 6 /* that are looked up together, so that a table is loaded less often */
};

typedef uint8_t level_table[TSR_LEVELS];

typedef struct clahe_job {
    const tsr_context *context;
    const tsr_image *source, *destination;
    tsr_clahe_params params;
    int32_t tile_width, tile_height;
    level_table *tables;   /* for each tile, by rows */
    int16_t *right_shares; /* for each column */
} clahe_job;

/* As in OpenCV, an image that the tiles do not divide grows on both axes, by reflection. */
static void size_tiles(clahe_job *job)
{
    const tsr_image *source = job->source;
    const bool grows =
        source->width % job->params.grid_columns || source->height % job->params.grid_rows;
    job->tile_width = source->width / job->params.grid_columns + grows;
    job->tile_height = source->height / job->params.grid_rows + grows;
}

/* No side of a tile reaches 65,536 while the other does too, so this fits. */
static uint32_t tile_pixels(const clahe_job *job)
{
    return (uint32_t)job->tile_width * (uint32_t)job->tile_height;
}

static void count_tile(const clahe_job *job, int32_t column, int32_t row, uint32_t *histogram)
{
    const tsr_image *source = job->source;
    const int32_t left = column * job->tile_width;
    const int32_t inside = tsr_clamp(source->width - left, 0, job->tile_width);
    tsr_level_tally tally = {{{0}}};
    for (int32_t y = row * job->tile_height; y < (row + 1) * job->tile_height; y++) {
        const uint8_t *pixels =
            tsr_row(tsr_iterate(source), tsr_border_index(y, source->height, TSR_BORDER_REFLECT));
        if (inside > 0)
            tsr_tally_levels(&tally, pixels + left, (size_t)inside);
        for (int32_t x = left + inside; x < left + job->tile_width; x++)
            histogram[pixels[tsr_border_index(x, source->width, TSR_BORDER_REFLECT)]]++;
    }
    tsr_add_tally(histogram, &tally);
}

/* Of a level's count in a tile; 0 for none. */
static uint32_t limit_of(const clahe_job *job)
{
    const double allowed = (double)job->params.clip_limit * tile_pixels(job) / TSR_LEVELS;
    if (allowed == 0 || allowed >= tile_pixels(job))
        return 0;
    return allowed < 1 ? 1 : (uint32_t)allowed;
}

/* What is cut off is spread over all levels, and its remainder at even steps. */
static void clip(const clahe_job *job, uint32_t *histogram)
{
    const uint32_t limit = limit_of(job);
    if (limit == 0)
        return;
    uint32_t excess = 0;
    for (size_t level = 0; level < TSR_LEVELS; level++) {
        const uint32_t kept = histogram[level] < limit ? histogram[level] : limit;
        excess += histogram[level] - kept;
        histogram[level] = kept;
    }
    for (size_t level = 0; level < TSR_LEVELS; level++)
        histogram[level] += excess / TSR_LEVELS;
    const uint32_t remainder = excess % TSR_LEVELS;
    for (uint32_t i = 0; i < remainder; i++)
        histogram[i * (TSR_LEVELS / remainder)]++;
}

/* The rows of this stripe are rows of tiles. */
static void tabulate_stripe(const void *argument, tsr_stripe *stripe)
{
    const clahe_job *job = argument;
    for (int32_t row = stripe->window.y0; row < stripe->window.y1; row++) {
        for (int32_t column = 0; column < job->params.grid_columns; column++) {
            uint32_t histogram[TSR_LEVELS] = {0};
            count_tile(job, column, row, histogram);
            clip(job, histogram);
            tsr_cumulate_levels(histogram, tile_pixels(job),
                                job->tables[row * job->params.grid_columns + column]);
        }
    }
}

/* The tile whose centre comes next after a position. Centres lie at (tile + 1/2) * side. */
static int32_t next_tile(int32_t position, int32_t side)
{
    return (2 * position + side) / (2 * side);
}

static int16_t share_of_next_tile(int32_t position, int32_t side)
{
    return (int16_t)((int64_t)((2 * position + side) % (2 * side)) * WHOLE_SHARE / (2 * side));
}

static const uint8_t *table_at(const clahe_job *job, int32_t column, int32_t row)
{
    return job->tables[tsr_clamp(row, 0, job->params.grid_rows - 1) * job->params.grid_columns +
                       tsr_clamp(column, 0, job->params.grid_columns - 1)];
}

/* For each row of a band, four rows: one for each of the tiles around a pixel. */
static uint8_t *take_corner_rows(const clahe_job *job, tsr_arena *arena)
{
    return tsr_take(arena, (uint64_t)job->source->width * 4 * BAND_ROWS, sizeof(uint8_t));
}

/* The first position that comes after a tile's centre. */
static int32_t past_centre(int32_t tile, int32_t side)
{
    return tile * side + (side + 1) / 2;
}

/* Maps rows that lie between the same two centres through the tables around each pixel. */
static void look_up_corners(const clahe_job *job, int32_t y, int32_t height, uint8_t *corners)
{
    const tsr_iterator source = tsr_iterate(job->source);
    const uint8_t *pixels = tsr_row(source, y);
    const int32_t width = job->source->width;
    const int32_t below = next_tile(y, job->tile_height);
    for (int32_t right = 0, x = 0; x < width; right++) {
        const int32_t end = tsr_min(past_centre(right, job->tile_width), width);
        const uint8_t *tables[4];
        for (int32_t i = 0; i < 4; i++)
            tables[i] = table_at(job, right - 1 + i % 2, below - 1 + i / 2);
        job->context->kernels->equalize->look_up_block(
            pixels + x, source.stride, tables, corners + x, width, (size_t)(end - x), height);
        x = end;
    }
}

static void blend_stripe(const void *argument, tsr_stripe *stripe)
{
    const clahe_job *job = argument;
    const size_t width = (size_t)job->source->width;
    uint8_t *corners = take_corner_rows(job, &stripe->scratch);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1;) {
        const int32_t end = tsr_min(tsr_min(y + BAND_ROWS, stripe->window.y1),
                                    past_centre(next_tile(y, job->tile_height), job->tile_height));
        look_up_corners(job, y, end - y, corners);
        for (const uint8_t *row = corners; y < end; y++, row += 4 * width) {
            const uint8_t *const rows[4] = {row, row + width, row + 2 * width, row + 3 * width};
            job->context->kernels->equalize->blend(
                rows, job->right_shares, share_of_next_tile(y, job->tile_height),
                tsr_row(tsr_iterate(job->destination), y), width);
        }
    }
}

static void take_shared(clahe_job *job, tsr_arena *arena)
{
    job->tables =
        tsr_take(arena, (uint64_t)job->params.grid_columns * (uint64_t)job->params.grid_rows,
                 sizeof(level_table));
    job->right_shares = tsr_take(arena, (uint64_t)job->source->width, sizeof(int16_t));
}

static tsr_status run_on_cpu(tsr_context *context, clahe_job *job)
{
    tsr_arena shared = {0};
    take_shared(job, &shared);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_shared(job, &shared);
    for (int32_t x = 0; x < job->source->width; x++)
        job->right_shares[x] = share_of_next_tile(x, job->tile_width);

    const tsr_window tile_rows = {0, 0, job->source->width, job->params.grid_rows};
    const tsr_stripe_plan by_tiles =
        tsr_plan_stripes(context, tile_rows, 0, TALLY_COST * job->tile_height);
    TSR_TRY(tsr_run_stripes(context, &by_tiles, 0, tabulate_stripe, job));

    const tsr_stripe_plan by_rows =
        tsr_plan_stripes(context, tsr_image_window(job->source), 0, BLEND_COST);
    tsr_arena needed = {0};
    take_corner_rows(job, &needed);
    return tsr_run_stripes(context, &by_rows, needed.used, blend_stripe, job);
}

tsr_status tsr_clahe(tsr_context *context, const tsr_image *source, const tsr_clahe_params *params,
                     const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    clahe_job job = {.context = context,
                     .source = source,
                     .destination = destination,
                     .params = TSR_CLAHE_DEFAULTS};
    TSR_TRY(tsr_read_params(error, params, &job.params, sizeof job.params));
    TSR_TRY(tsr_check_float(error, "clip_limit", job.params.clip_limit, 0, FLT_MAX));
    TSR_TRY(tsr_check_int(error, "grid_columns", job.params.grid_columns, 1, TSR_MAX_CLAHE_TILES));
    TSR_TRY(tsr_check_int(error, "grid_rows", job.params.grid_rows, 1, TSR_MAX_CLAHE_TILES));
    TSR_TRY(tsr_check_equalized_images(context, source, destination));
    size_tiles(&job);
    if (context->device)
        return context->device->clahe(context,
                                      &(tsr_clahe_job){source, destination, job.params.grid_columns,
                                                       job.params.grid_rows, job.tile_width,
                                                       job.tile_height, limit_of(&job)});
    return run_on_cpu(context, &job);
}
