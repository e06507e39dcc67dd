#include "core/ops/statistics/samples.h"

#include "core/base/context.h"
#include "core/ops/color/convert_rows.h"

#include <string.h>

enum {
    RGB_BYTES = 3
};

typedef struct scan_job {
    const tsr_context *context;
    const tsr_samples *samples;
    tsr_samples_kernel kernel;
    const tsr_worker_totals *totals;
} scan_job;

/* A grey source needs neither. */
typedef struct scan_buffers {
    tsr_convert_rows converted;
    uint8_t *channel; /* one row, if a single colour is measured */
} scan_buffers;

static scan_buffers take_buffers(const scan_job *job, tsr_arena *arena)
{
    const tsr_image *source = job->samples->source;
    scan_buffers buffers = {0};
    if (tsr_format_has_one_channel(source->format))
        return buffers;
    const bool is_gray = job->samples->channel == TSR_STATISTICS_GRAY;
    buffers.converted =
        tsr_take_convert_rows(arena, job->context->kernels, source, is_gray ? TSR_GRAY8 : TSR_RGB);
    if (!is_gray)
        buffers.channel = tsr_take(arena, (uint64_t)source->width, 1);
    return buffers;
}

static const void *read_row(const tsr_samples *samples, const scan_buffers *buffers, int32_t y)
{
    if (!buffers->converted.source)
        return tsr_row(tsr_iterate(samples->source), y);
    const uint8_t *row = tsr_converted_row(&buffers->converted, y);
    uint8_t *channel = buffers->channel;
    if (!channel)
        return row;
    row += samples->channel - TSR_STATISTICS_RED;
    const size_t width = (size_t)samples->source->width;
    for (size_t x = 0; x < width; x++)
        channel[x] = row[RGB_BYTES * x];
    return channel;
}

static void scan_stripe(const void *argument, tsr_stripe *stripe)
{
    const scan_job *job = argument;
    const tsr_samples *samples = job->samples;
    const scan_buffers buffers = take_buffers(job, &stripe->scratch);
    void *totals = tsr_totals_of(job->totals, stripe->worker);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++)
        job->kernel(read_row(samples, &buffers, y),
                    samples->mask ? tsr_row(tsr_iterate(samples->mask), y) : NULL,
                    (size_t)samples->source->width, totals);
}

tsr_status tsr_scan_samples(tsr_context *context, const tsr_samples *samples,
                            tsr_samples_kernel kernel, int32_t pixel_cost, size_t total_bytes,
                            tsr_worker_totals *totals)
{
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, tsr_image_window(samples->source), 0, pixel_cost);
    const size_t stride = (size_t)tsr_round_up((int32_t)total_bytes, TSR_SCRATCH_ALIGNMENT);
    const size_t bytes = (size_t)plan.workers * stride;
    TSR_TRY(tsr_block_reserve(context, &context->shared_scratch, bytes));
    *totals =
        (tsr_worker_totals){memset(context->shared_scratch.memory, 0, bytes), stride, plan.workers};

    const scan_job job = {context, samples, kernel, totals};
    tsr_arena needed = {0};
    take_buffers(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, scan_stripe, &job);
}
