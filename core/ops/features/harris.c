#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/stripes.h"
#include "core/ops/features/harris_rows.h"

#include <math.h>

static void harris_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_harris_job *job = argument;
    const tsr_kernels *kernels = job->context->kernels;
    const tsr_window window = stripe->window;
    const tsr_iterator scores = tsr_iterate_from(job->scores, window.x0);
    tsr_score_rows rows = tsr_take_score_rows(&stripe->scratch, kernels, &job->scoring);

    tsr_start_score_rows(&rows, window.y0);
    for (int32_t y = window.y0; y < window.y1; y++) {
        tsr_next_score_row(&rows, tsr_row(scores, y));
        if (job->threshold != TSR_HARRIS_NO_THRESHOLD)
            kernels->harris->drop_weak(tsr_row(scores, y), job->threshold,
                                       (size_t)tsr_window_width(window));
    }
}

static tsr_status run_on_cpu(tsr_context *context, const tsr_harris_job *job)
{
    const tsr_scoring *scoring = &job->scoring;
    const tsr_stripe_plan plan = tsr_plan_stripes(
        context, scoring->window, tsr_scoring_halo(scoring), tsr_scoring_cost(scoring));
    tsr_arena needed = {0};
    tsr_take_score_rows(&needed, context->kernels, scoring);
    return tsr_run_stripes(context, &plan, needed.used, harris_stripe, job);
}

/* Checks the parameters and copies them into a scoring whose images are set. */
static tsr_status read_params(tsr_error *error, const tsr_harris_params *given,
                              tsr_harris_params *params, tsr_scoring *scoring)
{
    *params = (tsr_harris_params)TSR_HARRIS_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    scoring->block = params->block;
    scoring->gradient = params->gradient;
    scoring->formula.k = params->k;
    scoring->border = params->border;
    scoring->border_value = params->border_value;
    TSR_TRY(tsr_check_scoring(error, scoring));
    if (params->scale != TSR_HARRIS_SCALE_AUTO)
        TSR_TRY(tsr_check_float(error, "scale", params->scale, 1e-24f, 1e20f));
    return tsr_check_float(error, "threshold", params->threshold, -FLT_MAX, FLT_MAX);
}

/* No score is subnormal, so a subnormal threshold can be moved to where all processors agree. */
static float normal_threshold(float threshold)
{
    if (fpclassify(threshold) != FP_SUBNORMAL)
        return threshold;
    return threshold < 0 ? -FLT_MIN : 0;
}

static tsr_status score(tsr_context *context, tsr_scoring scoring, const tsr_harris_params *given,
                        const tsr_image *scores)
{
    tsr_harris_params params;
    TSR_TRY(read_params(&context->error, given, &params, &scoring));
    tsr_complete_scoring(&scoring, params.scale);
    const tsr_harris_job job = {context, scoring, normal_threshold(params.threshold), scores};
    return context->device ? context->device->harris(context, &job) : run_on_cpu(context, &job);
}

tsr_status tsr_harris(tsr_context *context, const tsr_image *source,
                      const tsr_harris_params *params, const tsr_image *scores)
{
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_destination(context, "scores", scores, TSR_FORMAT_BIT(TSR_F32), source));
    return score(context, (tsr_scoring){.source = source}, params, scores);
}

tsr_status tsr_harris_from_gradients(tsr_context *context, const tsr_image *dx, const tsr_image *dy,
                                     const tsr_harris_params *params, const tsr_image *scores)
{
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_image(context, "dx", dx, TSR_FORMAT_BIT(TSR_S16) | TSR_FORMAT_BIT(TSR_S32)));
    TSR_TRY(tsr_check_companion(context, "dy", dy, TSR_FORMAT_BIT(dx->format), dx));
    TSR_TRY(tsr_check_destination(context, "scores", scores, TSR_FORMAT_BIT(TSR_F32), dx));
    TSR_TRY(tsr_check_disjoint(&context->error, "scores", scores, "dy", dy));
    return score(context, (tsr_scoring){.dx = dx, .dy = dy}, params, scores);
}

static tsr_window valid_region(const tsr_image *input, tsr_scoring scoring,
                               const tsr_harris_params *given)
{
    tsr_harris_params params;
    if (!tsr_has_valid_size(input) || read_params(NULL, given, &params, &scoring) != TSR_OK)
        return (tsr_window){0};
    const int32_t radius = tsr_scoring_radius(&scoring);
    return tsr_window_shrink(tsr_image_window(input), radius, radius);
}

tsr_window tsr_harris_valid_region(const tsr_image *source, const tsr_harris_params *params)
{
    return valid_region(source, (tsr_scoring){.source = source}, params);
}

tsr_window tsr_harris_from_gradients_valid_region(const tsr_image *dx,
                                                  const tsr_harris_params *params)
{
    return valid_region(dx, (tsr_scoring){.dx = dx}, params);
}
