/* Blocks of rows are copied with their borders, so that the kernels meet no edge. */
#include <tarsier/median.h>

#include "core/backend/device.h"
#include "core/backend/kernels.h"
#include "core/base/border.h"
#include "core/base/check.h"
#include "core/base/stripes.h"

enum {
    /* The kernels walk down a block. A higher one would repeat less, but touch more cache lines. */
    BLOCK_ROWS = 24,
    MOST_PIXEL_BYTES = 4
};

typedef struct median_job {
    const tsr_image *source, *destination;
    tsr_median_kernel kernel;
    int32_t radius;
    size_t pixel_bytes;
    tsr_border border;
    uint8_t constant[MOST_PIXEL_BYTES]; /* a pixel of the border */
    ptrdiff_t stride;                   /* of the copy */
} median_job;

/* `row` is where the first pixel goes. */
TSR_INLINE void copy_row(const median_job *job, int32_t y, uint8_t *row, size_t pixel_bytes)
{
    const int32_t width = job->source->width;
    const int32_t inside = tsr_border_index(y, job->source->height, job->border);
    if (inside >= 0)
        memcpy(row, tsr_row(tsr_iterate(job->source), inside), (size_t)width * pixel_bytes);
    else
        for (int32_t x = 0; x < width; x++)
            memcpy(row + (size_t)x * pixel_bytes, job->constant, pixel_bytes);
    tsr_pad_row(row, width, job->radius, pixel_bytes, job->border, job->constant);
}

static void copy_rows(const median_job *given, int32_t top, int32_t end, uint8_t *copy)
{
    const median_job job = *given;
    uint8_t *row = copy + (size_t)job.radius * job.pixel_bytes;
    for (int32_t y = top; y < end; y++, row += job.stride) {
        if (job.pixel_bytes == 1)
            copy_row(&job, y, row, 1);
        else
            copy_row(&job, y, row, job.pixel_bytes);
    }
}

/* The kernels step once past the last row that they read. */
static uint8_t *take_copy(const median_job *job, tsr_arena *arena)
{
    return tsr_take(arena, BLOCK_ROWS + 2 * (uint64_t)job->radius + 1, (size_t)job->stride);
}

static void median_stripe(const void *argument, tsr_stripe *stripe)
{
    const median_job *job = argument;
    const tsr_window window = stripe->window;
    const tsr_iterator results = tsr_iterate_from(job->destination, window.x0);
    uint8_t *copy = take_copy(job, &stripe->scratch);
    for (int32_t y = window.y0; y < window.y1; y += BLOCK_ROWS) {
        const tsr_median_block block = {.source = copy + (size_t)window.x0 * job->pixel_bytes,
                                        .result = tsr_row(results, y),
                                        .source_stride = job->stride,
                                        .result_stride = results.stride,
                                        .pixel_bytes = job->pixel_bytes,
                                        .rows = tsr_min(BLOCK_ROWS, window.y1 - y)};
        copy_rows(job, y - job->radius, y + block.rows + job->radius, copy);
        job->kernel(&block, (size_t)tsr_window_width(window) * job->pixel_bytes);
    }
}

static tsr_status read_median(tsr_error *error, const tsr_image *source,
                              const tsr_median_params *given, tsr_median_params *params)
{
    *params = (tsr_median_params)TSR_MEDIAN_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    if (params->side != 3 && params->side != 5)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "side is %d; it must be 3 or 5", params->side);
    TSR_TRY(tsr_check_border(error, params->border, 0));
    return tsr_check_int(error, "border_value", params->border_value, 0,
                         source->format == TSR_GRAY16 ? UINT16_MAX : UINT8_MAX);
}

static median_job plan_median(const tsr_context *context, const tsr_image *source,
                              const tsr_median_params *params, const tsr_image *destination)
{
    const bool is_deep = source->format == TSR_GRAY16;
    const tsr_median_kernels *kernels = context->kernels->median;
    median_job job = {.source = source,
                      .destination = destination,
                      .kernel = (is_deep ? kernels->u16 : kernels->u8)[params->side == 5],
                      .radius = params->side / 2,
                      .pixel_bytes = tsr_plane_row_bytes(source->format, 0, 1),
                      .border = params->border};
    const uint16_t deep_constant = (uint16_t)params->border_value;
    if (is_deep)
        memcpy(job.constant, &deep_constant, sizeof deep_constant);
    else
        memset(job.constant, params->border_value, sizeof job.constant);
    /* An odd count of cache lines, so that a column spreads over the cache's sets. */
    const int32_t bytes = (source->width + 2 * job.radius) * (int32_t)job.pixel_bytes;
    job.stride =
        (ptrdiff_t)(tsr_divide_up(bytes, TSR_SCRATCH_ALIGNMENT) | 1) * TSR_SCRATCH_ALIGNMENT;
    return job;
}

tsr_status tsr_median(tsr_context *context, const tsr_image *source,
                      const tsr_median_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_median_params settings;
    TSR_TRY(
        tsr_check_image(context, "source", source,
                        TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_GRAY16) | TSR_RGB_FORMATS));
    TSR_TRY(read_median(&context->error, source, params, &settings));
    TSR_TRY(tsr_check_destination(context, "destination", destination,
                                  TSR_FORMAT_BIT(source->format), source));

    const median_job job = plan_median(context, source, &settings, destination);
    const tsr_window window = tsr_written_window(source, job.border, job.radius, job.radius);
    if (context->device)
        return context->device->median(context,
                                       &(tsr_median_job){source, destination, settings, window});
    const int32_t pixel_cost = (settings.side == 3 ? 2 : 6) * (int32_t)job.pixel_bytes;
    const tsr_stripe_plan plan = tsr_plan_stripes(context, window, job.radius, pixel_cost);
    tsr_arena needed = {0};
    take_copy(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, median_stripe, &job);
}

tsr_window tsr_median_valid_region(const tsr_image *source, const tsr_median_params *params)
{
    tsr_median_params settings;
    if (!tsr_has_valid_size(source) || read_median(NULL, source, params, &settings) != TSR_OK)
        return (tsr_window){0};
    return tsr_written_window(source, TSR_BORDER_UNDEFINED, settings.side / 2, settings.side / 2);
}
