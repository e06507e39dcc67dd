/* A box of any size at a fixed cost for each pixel.
 *
 * One row of sums moves down the image. At each step a sum changes by the row that enters its box
 * less the row that leaves it, added up across the box: the difference of two prefix sums. Only the
 * sums themselves need more than 16 bits, and no rows are kept. */
#include "core/ops/filter/blur_drivers.h"

enum {
    /* Scratch rows are rounded up to this many samples, which spares the kernels a tail. */
    WHOLE_VECTORS = 32,
    PIXEL_COST = 3,
    /* Starting a stripe costs one row's work for about this many rows of the box. */
    ROWS_PER_HALO_ROW = 6
};

typedef struct box_chain {
    const tsr_blur_job *job;
    tsr_row_stage next; /* or NULL */
    const void *argument;
} box_chain;

typedef struct box_buffers {
    tsr_bordered_rows source;
    size_t count, extended_count; /* samples in a row of results, and in one with its margins */
    uint8_t *entering, *leaving;
    uint16_t *prefix; /* has a pixel of zeros before it */
    int32_t *sums;
} box_buffers;

static box_buffers take_buffers(const tsr_blur_job *job, tsr_arena *arena)
{
    const int32_t count = tsr_window_width(job->window) * job->channels;
    const int32_t extended = tsr_round_up(count + (job->width - 1) * job->channels, WHOLE_VECTORS);
    box_buffers buffers = {.count = (size_t)count, .extended_count = (size_t)extended};
    buffers.source = tsr_take_bordered_rows(arena, job->source, job->border, job->border_value);
    buffers.entering = tsr_take(arena, buffers.extended_count, 1);
    buffers.leaving = tsr_take(arena, buffers.extended_count, 1);
    buffers.prefix = tsr_take_with_margin(arena, extended, job->channels, sizeof(uint16_t));
    buffers.sums = tsr_take(arena, buffers.count, sizeof(int32_t));
    return buffers;
}

static void read_row(const tsr_blur_job *job, const box_buffers *buffers, int32_t y, uint8_t *row)
{
    tsr_extend_box_row(job, tsr_bordered_row(&buffers->source, y), row);
}

/* Sets the sums to those of row y, with the divisor's bias. A column holds at most 255 * 255. */
static void start_sums(const tsr_blur_job *job, const box_buffers *buffers, int32_t y)
{
    uint16_t *columns = buffers->prefix;
    memset(columns, 0, buffers->extended_count * sizeof *columns);
    for (int32_t i = -job->height / 2; i <= job->height / 2; i++) {
        read_row(job, buffers, y + i, buffers->entering);
        job->context->kernels->blur_box->add_row(buffers->entering, columns,
                                                 buffers->extended_count);
    }
    const size_t channels = (size_t)job->channels;
    const size_t reach = (size_t)(job->width - 1) * channels;
    for (size_t channel = 0; channel < channels; channel++) {
        int32_t sum = job->divisor.bias;
        for (size_t x = channel; x < reach; x += channels)
            sum += columns[x];
        for (size_t x = channel; x < buffers->count; x += channels) {
            sum += columns[x + reach];
            buffers->sums[x] = sum;
            sum -= columns[x];
        }
    }
}

/* Moves the sums from row y - 1 to row y, and writes its means. */
static void step_down(const tsr_blur_job *job, const box_buffers *buffers, int32_t y)
{
    const tsr_blur_box_kernels *kernels = job->context->kernels->blur_box;
    read_row(job, buffers, y + job->height / 2, buffers->entering);
    read_row(job, buffers, y - job->height / 2 - 1, buffers->leaving);
    kernels->prefix[job->channels / 2](buffers->entering, buffers->leaving, buffers->prefix,
                                       buffers->extended_count);

    const uint16_t *before = buffers->prefix - job->channels;
    size_t span = (size_t)job->width * (size_t)job->channels;
    if (job->width > TSR_MAX_BOX_SPAN) {
        const size_t first_part = TSR_MAX_BOX_SPAN * (size_t)job->channels;
        kernels->slide(before, first_part, buffers->sums, buffers->count);
        before += first_part;
        span -= first_part;
    }
    kernels->mean(before, span, buffers->sums, &job->divisor,
                  tsr_blur_pixel(job, job->destination, job->window.x0, y), buffers->count);
    tsr_restore_alpha(job, job->window.x0, job->window.x1, y);
}

static void box_stripe(const void *argument, tsr_stripe *stripe)
{
    const box_chain *chain = argument;
    const tsr_blur_job *job = chain->job;
    const box_buffers buffers = take_buffers(job, &stripe->scratch);
    memset(buffers.entering, 0, buffers.extended_count);
    memset(buffers.leaving, 0, buffers.extended_count);
    memset(buffers.prefix - job->channels, 0, (size_t)job->channels * sizeof(uint16_t));
    start_sums(job, &buffers, stripe->window.y0 - 1);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        step_down(job, &buffers, y);
        if (chain->next)
            chain->next(chain->argument, y);
    }
}

tsr_status tsr_run_box_blur(tsr_context *context, const tsr_blur_job *job)
{
    return tsr_run_box_blur_then(context, job, NULL, NULL);
}

tsr_status tsr_run_box_blur_then(tsr_context *context, const tsr_blur_job *job, tsr_row_stage next,
                                 const void *argument)
{
    /* The plain loop that ends start_sums() is worth three rows more. */
    const int32_t halo_rows = job->height / ROWS_PER_HALO_ROW + 3;
    const tsr_stripe_plan plan =
        tsr_plan_stripes(context, job->window, halo_rows, PIXEL_COST * job->channels);
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    const box_chain chain = {job, next, argument};
    return tsr_run_stripes(context, &plan, needed.used, box_stripe, &chain);
}
