/* Near a corner every gradient is at a right angle to the line from the corner, or zero. Each step
 * goes to the point for which that holds best, by weighted least squares. */
#include <tarsier/subpixel.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/ops/filter/blur_weights.h"
#include "core/ops/tracking/flow_points.h"

enum {
    LEAST_WINDOW = 3,
    COST_OF_WINDOW_PIXEL = 30
};

typedef struct subpixel_job {
    const tsr_kernels *kernels;
    const tsr_image *source;
    tsr_subpixel_params params;
    int32_t columns, pitch; /* the window rounded up to whole vectors, and that with a halo */
    float weights[TSR_MAX_WINDOW];
    tsr_corner *corners;
} subpixel_job;

typedef struct stripe_buffers {
    uint8_t *pixels; /* for a patch that hangs over the image's edge */
    int16_t *patch;
    float *sums;
} stripe_buffers;

static stripe_buffers take_buffers(const subpixel_job *job, tsr_arena *arena)
{
    const uint64_t rows = (uint64_t)job->params.window + 2;
    stripe_buffers buffers;
    buffers.pixels = tsr_take(arena, rows + 1, (size_t)job->pitch + 1);
    buffers.patch = tsr_take(arena, rows, (size_t)job->pitch * sizeof(int16_t));
    buffers.sums = tsr_take(arena, TSR_SUBPIXEL_SUMS, (size_t)job->columns * sizeof(float));
    return buffers;
}

/* The pixels of `region`, with the image's edge replicated into `spare` if it reaches beyond. */
static tsr_iterator view_region(const tsr_image *image, tsr_window region, uint8_t *spare)
{
    const tsr_iterator rows = tsr_iterate(image);
    if (region.x0 >= 0 && region.y0 >= 0 && region.x1 <= image->width && region.y1 <= image->height)
        return (tsr_iterator){(uint8_t *)tsr_row(rows, region.y0) + region.x0, rows.stride, -1};
    uint8_t *to = spare;
    for (int32_t y = region.y0; y < region.y1; y++) {
        const uint8_t *row = tsr_row(rows, tsr_clamp(y, 0, image->height - 1));
        for (int32_t x = region.x0; x < region.x1; x++)
            *to++ = row[tsr_clamp(x, 0, image->width - 1)];
    }
    return (tsr_iterator){spare, tsr_window_width(region), -1};
}

static void sum_columns(const subpixel_job *job, const stripe_buffers *buffers,
                        const tsr_anchor *anchor)
{
    const int32_t rows = job->params.window + 2;
    const int32_t left = anchor->pixel.x - rows / 2;
    const int32_t top = anchor->pixel.y - rows / 2;
    const tsr_window region = {left, top, left + job->pitch + 1, top + rows + 1};
    const tsr_iterator view = view_region(job->source, region, buffers->pixels);
    job->kernels->flow->sample(view.first_row, view.stride, anchor->fraction.x, anchor->fraction.y,
                               buffers->patch, (size_t)rows, (size_t)job->pitch);
    job->kernels->subpixel->columns(buffers->patch + job->pitch + 1, job->pitch, job->weights,
                                    job->params.window, buffers->sums, (size_t)job->columns);
}

/* False if the edges meet nowhere. */
static bool find_step(const subpixel_job *job, const float *sums, tsr_xy *step)
{
    tsr_tensor tensor = {0};
    tsr_xy pull = {0};
    for (int32_t x = 0, offset = -job->params.window / 2; x < job->params.window; x++, offset++) {
        double column[TSR_SUBPIXEL_SUMS];
        for (int32_t k = 0; k < TSR_SUBPIXEL_SUMS; k++)
            column[k] = (double)sums[k * job->columns + x] * (double)job->weights[x];
        tensor.xx += column[TSR_SUM_XX];
        tensor.xy += column[TSR_SUM_XY];
        tensor.yy += column[TSR_SUM_YY];
        pull.x += column[TSR_SUM_XX] * offset + column[TSR_SUM_XY_DOWN];
        pull.y += column[TSR_SUM_XY] * offset + column[TSR_SUM_YY_DOWN];
    }
    if (!tsr_is_solvable(tensor))
        return false;
    *step = tsr_solve(tensor, pull);
    return true;
}

/* The outer pixels reach half a pixel beyond their centres. False for NaN too. */
static bool lies_on_a_pixel(tsr_xy at, const tsr_image *image)
{
    return at.x >= -0.5 && at.y >= -0.5 && at.x <= image->width - 0.5 &&
           at.y <= image->height - 0.5;
}

static void refine(const subpixel_job *job, const stripe_buffers *buffers, tsr_corner *corner)
{
    const tsr_xy start = {(double)corner->x, (double)corner->y};
    const double epsilon = (double)job->params.epsilon;
    const int32_t radius = job->params.window / 2;
    tsr_xy at = start;
    for (int32_t i = 0; i < job->params.iterations; i++) {
        const tsr_anchor anchor = tsr_anchor_near(at);
        sum_columns(job, buffers, &anchor);
        tsr_xy step;
        if (!find_step(job, buffers->sums, &step))
            return;
        at = (tsr_xy){anchor.at.x + step.x, anchor.at.y + step.y};
        if (!tsr_lies_inside(at, job->source))
            return;
        if (tsr_dot2(step, step) <= epsilon * epsilon)
            break;
    }
    if (fabs(at.x - start.x) <= radius && fabs(at.y - start.y) <= radius)
        *corner = (tsr_corner){(float)at.x, (float)at.y, corner->score};
}

static void subpixel_stripe(const void *argument, tsr_stripe *stripe)
{
    const subpixel_job *job = argument;
    const stripe_buffers buffers = take_buffers(job, &stripe->scratch);
    for (int32_t i = stripe->window.y0; i < stripe->window.y1; i++)
        refine(job, &buffers, &job->corners[i]);
}

static tsr_status run_on_cpu(tsr_context *context, subpixel_job *job, size_t count)
{
    const int32_t window = job->params.window;
    const int32_t radius = window / 2;
    for (int32_t d = -radius; d <= radius; d++)
        job->weights[radius + d] = (float)tsr_exp_of_negative((double)(d * d) / (radius * radius));
    job->columns = tsr_round_up(window, 16);
    job->pitch = job->columns + 2;
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    return tsr_run_on_points(context, count, COST_OF_WINDOW_PIXEL * window * window, needed.used,
                             subpixel_stripe, job);
}

tsr_status tsr_subpixel(tsr_context *context, const tsr_image *source,
                        const tsr_subpixel_params *params, tsr_corner *corners, size_t count)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    subpixel_job job = {context->kernels, source, TSR_SUBPIXEL_DEFAULTS, .corners = corners};
    TSR_TRY(tsr_require_cpu(context, "sub-pixel refinement"));
    TSR_TRY(tsr_read_params(error, params, &job.params, sizeof job.params));
    TSR_TRY(tsr_check_iteration(error, job.params.window, LEAST_WINDOW, job.params.iterations,
                                job.params.epsilon));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_starts(error, "corners", corners, count));
    for (size_t i = 0; i < count; i++) {
        const tsr_xy at = {(double)corners[i].x, (double)corners[i].y};
        if (!lies_on_a_pixel(at, source))
            return TSR_FAIL(error, TSR_ERROR_INVALID,
                            "corners[%zu] is at %g, %g; it must lie in the %dx%d source", i, at.x,
                            at.y, source->width, source->height);
    }
    return run_on_cpu(context, &job, count);
}
