/* Separable kernels with small whole weights: down the columns straight from the source, then along
 * the padded row. Other weights go to the driver that works in floats. */
#include "core/ops/filter/blur_drivers.h"

#include <math.h>

enum {
    /* With these the span of the sums, 255 * MOST_GAIN, and the half that rounds fit 16 bits. */
    MOST_GAIN = 256,
    MOST_SHIFT = 8
};

/* The weights along one side, times 2^shift. */
typedef struct whole_side {
    tsr_whole_taps taps;
    int32_t shift, sum, gain; /* the gain is the sum of the magnitudes */
} whole_side;

typedef struct whole_job {
    const tsr_blur_job *blur;
    whole_side across, down;
    tsr_whole_rounding rounding;
} whole_job;

static bool scale_side(const float *weights, whole_side *side)
{
    side->sum = side->gain = 0;
    for (size_t t = 0; t < side->taps.count; t++) {
        const float scaled = weights[t] * (float)(1 << side->shift);
        if (fabsf(scaled) > MOST_GAIN || scaled != (float)(int32_t)scaled)
            return false;
        side->taps.weights[t] = (uint16_t)(int32_t)scaled;
        side->sum += (int32_t)scaled;
        side->gain += (int32_t)fabsf(scaled);
    }
    return true;
}

static bool make_whole(const float *weights, int32_t count, whole_side *side)
{
    side->taps.count = (size_t)count;
    for (side->shift = 0; side->shift <= MOST_SHIFT; side->shift++)
        if (scale_side(weights, side))
            return true;
    return false;
}

static bool plan_sums(whole_job *job)
{
    const tsr_blur_job *blur = job->blur;
    if (!make_whole(blur->weights_x, blur->width, &job->across) ||
        !make_whole(blur->weights_y, blur->height, &job->down))
        return false;
    const int32_t gain = job->across.gain * job->down.gain;
    const int32_t shift = job->across.shift + job->down.shift;
    if (gain > MOST_GAIN || shift > MOST_SHIFT)
        return false;
    const int32_t zero = UINT8_MAX * (gain - job->across.sum * job->down.sum) / 2;
    job->rounding =
        (tsr_whole_rounding){(uint16_t)(zero + (1 << shift) / 2), (uint16_t)zero, (uint16_t)shift};
    return true;
}

static uint16_t *take_buffers(const tsr_blur_job *job, tsr_arena *arena, tsr_bordered_rows *source)
{
    *source = tsr_take_bordered_rows(arena, job->source, job->border, job->border_value);
    return tsr_take_with_margin(arena, job->source->width * job->channels,
                                job->width / 2 * job->channels, sizeof(uint16_t));
}

TSR_INLINE void filter_rows(const whole_job *whole, tsr_stripe *stripe, size_t channels)
{
    const tsr_blur_job *job = whole->blur;
    const tsr_blur_whole_kernels *kernels = job->context->kernels->blur_whole;
    const uint16_t outside = (uint16_t)(job->border_value * whole->down.sum);
    const uint16_t constant[4] = {outside, outside, outside, outside};
    const tsr_window window = stripe->window;
    const tsr_iterator results = tsr_iterate_from(job->destination, window.x0);
    const int32_t width = job->source->width, radius = job->width / 2;
    tsr_bordered_rows source;
    uint16_t *sums = take_buffers(job, &stripe->scratch, &source);
    for (int32_t y = window.y0; y < window.y1; y++) {
        const uint8_t *rows[TSR_MAX_CONVOLVE_SIDE];
        tsr_gather_rows(&source, y - job->height / 2, job->height, rows);
        kernels->vertical(rows, &whole->down.taps, sums, (size_t)width * channels);
        tsr_pad_row(sums, width, radius, channels * sizeof *sums, source.border, constant);
        kernels->horizontal(sums + (window.x0 - radius) * job->channels, channels,
                            &whole->across.taps, &whole->rounding, tsr_row(results, y),
                            (size_t)tsr_window_width(window) * channels);
        tsr_restore_alpha(job, window.x0, window.x1, y);
    }
}

static void whole_stripe(const void *argument, tsr_stripe *stripe)
{
    const whole_job *job = argument;
    if (job->blur->channels == 1)
        filter_rows(job, stripe, 1);
    else
        filter_rows(job, stripe, (size_t)job->blur->channels);
}

tsr_status tsr_run_separable_blur(tsr_context *context, const tsr_blur_job *job)
{
    whole_job whole = {.blur = job};
    if (!plan_sums(&whole))
        return tsr_run_tiled_blur(context, job);
    const int32_t pixel_cost = (1 + (job->width + job->height) / 4) * job->channels;
    const tsr_stripe_plan plan = tsr_plan_stripes(context, job->window, 0, pixel_cost);
    tsr_arena needed = {0};
    tsr_bordered_rows unused;
    take_buffers(job, &needed, &unused);
    return tsr_run_stripes(context, &plan, needed.used, whole_stripe, &whole);
}
