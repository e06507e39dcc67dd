#include "core/backend/jobs/sobel.h"

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"
#include "core/ops/filter/sobel_rows.h"

static tsr_sobel_rows take_buffers(const tsr_sobel_job *job, tsr_arena *arena)
{
    return tsr_take_sobel_rows(arena, job->context->kernels, job->source, job->params.gradient,
                               job->params.border, job->params.border_value);
}

static void sobel_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_sobel_job *job = argument;
    const tsr_sobel_rows sobel = take_buffers(job, &stripe->scratch);
    const tsr_window window = stripe->window;
    const tsr_iterator dx = tsr_iterate_from(job->dx, window.x0);
    const tsr_iterator dy = tsr_iterate_from(job->dy, window.x0);
    for (int32_t y = window.y0; y < window.y1; y++)
        tsr_sobel_row(&sobel, y, window.x0, tsr_row(dx, y), tsr_row(dy, y));
}

static tsr_status run_on_cpu(tsr_context *context, const tsr_sobel_job *job)
{
    const tsr_stripe_plan plan = tsr_plan_stripes(context, job->window, 0, job->params.gradient);
    tsr_arena needed = {0};
    take_buffers(job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, sobel_stripe, job);
}

static tsr_status read_params(tsr_error *error, const tsr_sobel_params *given,
                              tsr_sobel_params *params)
{
    *params = (tsr_sobel_params)TSR_SOBEL_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    TSR_TRY(tsr_check_3_5_or_7(error, "gradient", params->gradient));
    return tsr_check_border(error, params->border, params->border_value);
}

tsr_status tsr_sobel(tsr_context *context, const tsr_image *source, const tsr_sobel_params *params,
                     const tsr_image *dx, const tsr_image *dy)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_sobel_job job = {.context = context, .source = source, .dx = dx, .dy = dy};
    TSR_TRY(read_params(&context->error, params, &job.params));
    const uint32_t gradient_format = TSR_FORMAT_BIT(tsr_gradient_format(job.params.gradient));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_destination(context, "dx", dx, gradient_format, source));
    TSR_TRY(tsr_check_destination(context, "dy", dy, gradient_format, source));
    TSR_TRY(tsr_check_disjoint(&context->error, "dy", dy, "dx", dx));

    const int32_t radius = job.params.gradient / 2;
    job.window = tsr_written_window(source, job.params.border, radius, radius);
    return context->device ? context->device->sobel(context, &job) : run_on_cpu(context, &job);
}

tsr_window tsr_sobel_valid_region(const tsr_image *source, const tsr_sobel_params *params)
{
    tsr_sobel_params checked;
    if (!tsr_has_valid_size(source) || read_params(NULL, params, &checked) != TSR_OK)
        return (tsr_window){0};
    return tsr_window_shrink(tsr_image_window(source), checked.gradient / 2, checked.gradient / 2);
}
