/* Filters with many weights. Each source row is widened once, filtered along its length if the
 * kernel is separable, and kept in a ring, from which the last pass makes a row of results. A
 * stripe is cut into tiles side by side, so that the ring stays small however wide the image is. */
#include "core/ops/blur_drivers.h"

enum {
    /* A tile is a whole number of the kernels' longest steps, and its rows in use stay in a small
     * first-level cache if one step's worth allows it. */
    TILE_STEP = 128,
    TILE_BYTES = 24 << 10,
    LEAST_TILE_SAMPLES = 640,
    MOST_TILE_SAMPLES = 2048
};

typedef struct tile_buffers {
    const tsr_blur_kernels *kernels;
    tsr_bordered_rows source;
    uint8_t *extended;
    void *widened;
    tsr_iterator ring;
    /* Into `widened`, for a Gaussian's pass along the row. */
    const uint16_t *row_taps[TSR_MAX_GAUSSIAN_SIDE];
} tile_buffers;

static int32_t value_bytes(const tsr_blur_job *job)
{
    return job->method == TSR_BLUR_GAUSSIAN ? sizeof(uint16_t) : sizeof(float);
}

/* In pixels. */
static int32_t tile_width(const tsr_blur_job *job)
{
    const int32_t samples = tsr_clamp(TILE_BYTES / (job->height * value_bytes(job)),
                                      LEAST_TILE_SAMPLES, MOST_TILE_SAMPLES);
    return tsr_round_up(samples / job->channels, TILE_STEP);
}

static void take_buffers(const tsr_blur_job *job, tsr_arena *arena, tile_buffers *buffers)
{
    const int32_t extended = (tile_width(job) + job->width) * job->channels;
    const size_t bytes = (size_t)value_bytes(job);
    buffers->kernels = job->context->kernels->blur;
    buffers->source = tsr_take_bordered_rows(arena, job->source, job->border, job->border_value);
    buffers->extended = tsr_take(arena, (uint64_t)extended, 1);
    buffers->widened = tsr_take(arena, (uint64_t)extended, bytes);
    buffers->ring = tsr_take_ring(arena, job->height, extended, 0, bytes);
}

static void set_row_taps(const tsr_blur_job *job, tile_buffers *buffers)
{
    const int32_t radius = job->width / 2;
    const uint16_t *centre = (const uint16_t *)buffers->widened + radius * job->channels;
    buffers->row_taps[0] = centre;
    for (int32_t d = 1; d <= radius; d++) {
        buffers->row_taps[2 * d - 1] = centre - d * job->channels;
        buffers->row_taps[2 * d] = centre + d * job->channels;
    }
}

/* Puts source row y into the ring. */
static void fill_ring(const tsr_blur_job *job, const tile_buffers *buffers, tsr_window tile,
                      int32_t y)
{
    const tsr_blur_kernels *kernels = buffers->kernels;
    const size_t channels = (size_t)job->channels;
    const size_t count = (size_t)tsr_window_width(tile) * channels;
    const size_t extended_count = count + (size_t)(job->width - 1) * channels;
    void *ring_row = tsr_row(buffers->ring, y);

    tsr_extend_blur_row(job, tsr_bordered_row(&buffers->source, y), tile.x0, tile.x1,
                        buffers->extended);
    if (job->method == TSR_BLUR_GAUSSIAN) {
        kernels->gaussian_widen(buffers->extended, buffers->widened, extended_count);
        kernels->gaussian_pass(buffers->row_taps, job->gaussian, (size_t)job->width / 2, ring_row,
                               count);
    } else if (job->method == TSR_BLUR_SEPARABLE) {
        const tsr_float_filter filter = {job->weights_x, (size_t)job->width, 1, channels};
        const float *row = buffers->widened;
        kernels->float_widen(buffers->extended, buffers->widened, extended_count);
        kernels->float_pass(&row, &filter, ring_row, count);
    } else {
        kernels->float_widen(buffers->extended, ring_row, extended_count);
    }
}

static void finish_gaussian(const tsr_blur_job *job, const tile_buffers *buffers, int32_t y,
                            uint8_t *result, size_t count)
{
    const int32_t radius = job->height / 2;
    const uint16_t *taps[TSR_MAX_GAUSSIAN_SIDE];
    taps[0] = tsr_row(buffers->ring, y);
    for (int32_t d = 1; d <= radius; d++) {
        taps[2 * d - 1] = tsr_row(buffers->ring, y - d);
        taps[2 * d] = tsr_row(buffers->ring, y + d);
    }
    buffers->kernels->gaussian_last_pass(taps, job->gaussian, (size_t)radius, result, count);
}

static void finish_floats(const tsr_blur_job *job, const tile_buffers *buffers, int32_t y,
                          uint8_t *result, size_t count)
{
    const bool is_matrix = job->method == TSR_BLUR_MATRIX;
    const tsr_float_filter filter = {is_matrix ? job->weights : job->weights_y,
                                     is_matrix ? (size_t)job->width : 1, (size_t)job->height,
                                     (size_t)job->channels};
    const float *rows[TSR_MAX_CONVOLVE_SIDE];
    for (int32_t i = 0; i < job->height; i++)
        rows[i] = tsr_row(buffers->ring, y - job->height / 2 + i);
    buffers->kernels->float_last_pass(rows, &filter, result, count);
}

static void blur_tile(const tsr_blur_job *job, const tile_buffers *buffers, tsr_window tile)
{
    const size_t count = (size_t)tsr_window_width(tile) * (size_t)job->channels;
    const int32_t below = (job->height - 1) / 2;
    for (int32_t y = tile.y0 - job->height / 2; y < tile.y0 + below; y++)
        fill_ring(job, buffers, tile, y);
    for (int32_t y = tile.y0; y < tile.y1; y++) {
        uint8_t *result = tsr_blur_pixel(job, job->destination, tile.x0, y);
        fill_ring(job, buffers, tile, y + below);
        if (job->method == TSR_BLUR_GAUSSIAN)
            finish_gaussian(job, buffers, y, result, count);
        else
            finish_floats(job, buffers, y, result, count);
        tsr_restore_alpha(job, tile.x0, tile.x1, y);
    }
}

static void tiled_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_blur_job *job = argument;
    tile_buffers buffers;
    take_buffers(job, &stripe->scratch, &buffers);
    if (job->method == TSR_BLUR_GAUSSIAN)
        set_row_taps(job, &buffers);

    const int32_t width = tile_width(job);
    const int32_t end = stripe->window.x1;
    for (tsr_window tile = stripe->window; tile.x0 < end; tile.x0 = tile.x1) {
        /* A sliver at the end would be too narrow for vectors, so it gets a step from here. */
        const int32_t rest = end - tile.x0 - width;
        tile.x1 = tsr_min(tile.x0 + width - (rest > 0 && rest < TILE_STEP ? TILE_STEP : 0), end);
        blur_tile(job, &buffers, tile);
    }
}

tsr_status tsr_run_tiled_blur(tsr_context *context, const tsr_blur_job *job)
{
    const bool is_matrix = job->method == TSR_BLUR_MATRIX;
    const int32_t taps = is_matrix ? job->width * job->height : job->width + job->height;
    const int32_t pixel_cost = (1 + taps * value_bytes(job) / 8) * job->channels;
    const int32_t halo_rows = is_matrix ? 1 : job->height / 2;
    const tsr_stripe_plan plan = tsr_plan_stripes(context, job->window, halo_rows, pixel_cost);
    tsr_arena needed = {0};
    tile_buffers unused;
    take_buffers(job, &needed, &unused);
    return tsr_run_stripes(context, &plan, needed.used, tiled_stripe, job);
}
