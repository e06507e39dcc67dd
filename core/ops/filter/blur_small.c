/* Filters of 3 to 7 rows: down the columns straight from the source, two rows at a time, then
 * along each padded row. */
#include "core/ops/filter/blur_drivers.h"

typedef struct small_buffers {
    tsr_bordered_rows source;
    uint16_t *sums[2];
} small_buffers;

static small_buffers take_buffers(const tsr_blur_job *job, tsr_arena *arena)
{
    small_buffers buffers;
    buffers.source = tsr_take_bordered_rows(arena, job->source, job->border, job->border_value);
    for (size_t i = 0; i < 2; i++)
        buffers.sums[i] = tsr_take_with_margin(arena, job->source->width * job->channels,
                                               job->width / 2 * job->channels, sizeof(uint16_t));
    return buffers;
}

TSR_INLINE void blur_rows(const tsr_blur_job *job, const small_buffers *buffers, tsr_window window,
                          int32_t radius, int32_t channels)
{
    const tsr_blur_kernels *kernels = job->context->kernels->blur;
    const tsr_small_blur filter = tsr_small_blur_of(job->method == TSR_BLUR_BOX, radius);
    const uint16_t outside = (uint16_t)(job->border_value * tsr_small_blur_weight(filter));
    const uint16_t constant[4] = {outside, outside, outside, outside};
    const tsr_iterator results = tsr_iterate_from(job->destination, window.x0);
    const tsr_bordered_rows source = buffers->source;
    const int32_t width = job->source->width;
    const size_t count = (size_t)tsr_window_width(window) * (size_t)channels;
    uint16_t *const sums[2] = {buffers->sums[0], buffers->sums[1]};

    for (int32_t top = window.y0; top < window.y1; top += 2) {
        const uint8_t *rows[TSR_MAX_SMALL_BLUR_SIDE + 1];
        tsr_gather_rows(&source, top - radius, 2 * radius + 2, rows);
        kernels->small_vertical[filter](rows, sums, (size_t)width * (size_t)channels);
        TSR_UNROLL
        for (int32_t i = 0; i < 2; i++) {
            if (top + i == window.y1)
                break;
            tsr_pad_row(sums[i], width, radius, (size_t)channels * sizeof **sums, source.border,
                        constant);
            kernels->small_horizontal[filter](sums[i] + window.x0 * channels, (size_t)channels,
                                              tsr_row(results, top + i), count);
            if (channels == 4)
                tsr_restore_alpha(job, window.x0, window.x1, top + i);
        }
    }
}

static void small_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_blur_job *job = argument;
    const small_buffers buffers = take_buffers(job, &stripe->scratch);
    const int32_t radius = job->width / 2;
    /* The shortest rows, of some 1,000 instructions, get copies without inner loops. */
    if (job->channels == 1 && radius == 1)
        blur_rows(job, &buffers, stripe->window, 1, 1);
    else if (job->channels == 1)
        blur_rows(job, &buffers, stripe->window, radius, 1);
    else
        blur_rows(job, &buffers, stripe->window, radius, job->channels);
}

tsr_status tsr_run_small_blur(tsr_context *context, const tsr_blur_job *job)
{
    const int32_t pixel_cost = (job->width / 2 + 1) * job->channels;
    const tsr_stripe_plan plan = tsr_plan_stripes(context, job->window, 0, pixel_cost);
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, small_stripe, job);
}
