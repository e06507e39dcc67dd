/* The checks of the three blurs, and the choice of a driver. */
#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/ops/filter/blur_drivers.h"
#include "core/ops/filter/blur_weights.h"

#include <float.h>

enum {
    DEFAULT_GAUSSIAN_SIDE = 5
};

static tsr_status run_on_cpu(tsr_context *context, const tsr_blur_job *job)
{
    if (job->method == TSR_BLUR_FIXED_GAUSSIAN)
        return tsr_run_small_blur(context, job);
    if (job->method == TSR_BLUR_SEPARABLE)
        return tsr_run_separable_blur(context, job);
    if (job->method != TSR_BLUR_BOX)
        return tsr_run_tiled_blur(context, job);
    const bool is_small =
        job->width == job->height && job->width >= 3 && job->width <= TSR_MAX_SMALL_BLUR_SIDE;
    return is_small ? tsr_run_small_blur(context, job) : tsr_run_box_blur(context, job);
}

/* A kernel with an even side reaches one pixel less to the right or down. */
static tsr_window valid_region(const tsr_image *source, const tsr_blur_job *job)
{
    const tsr_window valid = {job->width / 2, job->height / 2, source->width - (job->width - 1) / 2,
                              source->height - (job->height - 1) / 2};
    return tsr_window_is_empty(valid) ? (tsr_window){0} : valid;
}

/* Not inlined, so that calls on 8 bits do not pay for its large job on the stack. */
__attribute__((noinline)) static tsr_status run_deep(tsr_context *context, const tsr_blur_job *job)
{
    tsr_deep_blur_job deep = {.source = job->source,
                              .destination = job->destination,
                              .window = job->window,
                              .border = job->border,
                              .border_value = job->border_value,
                              .width = job->width,
                              .height = job->height};
    tsr_deepen_weights(job, &deep);
    return context->device ? context->device->deep_blur(context, &deep)
                           : tsr_run_deep_blur(context, &deep);
}

/* Completes a job that has its source, kernel and border, and runs it. */
static tsr_status run(tsr_context *context, tsr_blur_job *job, const tsr_image *source,
                      const tsr_image *destination)
{
    TSR_TRY(
        tsr_check_image(context, "source", source,
                        TSR_FORMAT_BIT(TSR_GRAY8) | TSR_FORMAT_BIT(TSR_GRAY16) | TSR_RGB_FORMATS));
    TSR_TRY(tsr_check_destination(context, "destination", destination,
                                  TSR_FORMAT_BIT(source->format), source));
    job->context = context;
    job->destination = destination;
    job->channels = (int32_t)tsr_plane_row_bytes(source->format, 0, 1);
    job->keep_alpha = job->keep_alpha && job->channels == 4;
    job->window =
        job->border == TSR_BORDER_UNDEFINED ? valid_region(source, job) : tsr_image_window(source);
    if (source->format == TSR_GRAY16)
        return run_deep(context, job);
    return context->device ? context->device->blur(context, job) : run_on_cpu(context, job);
}

static tsr_status set_border_and_alpha(tsr_error *error, tsr_blur_job *job, tsr_border border,
                                       int32_t border_value, int32_t keep_alpha)
{
    job->border = border;
    job->border_value = border_value;
    job->keep_alpha = keep_alpha != 0;
    const bool is_deep = job->source && job->source->format == TSR_GRAY16;
    TSR_TRY(tsr_check_border(error, border, 0));
    TSR_TRY(
        tsr_check_int(error, "border_value", border_value, 0, is_deep ? UINT16_MAX : UINT8_MAX));
    return tsr_check_int(error, "keep_alpha", keep_alpha, 0, 1);
}

static tsr_status read_box(tsr_error *error, const tsr_box_blur_params *given, tsr_blur_job *job)
{
    tsr_box_blur_params params = TSR_BOX_BLUR_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, &params, sizeof params));
    TSR_TRY(tsr_check_odd(error, "width", params.width, TSR_MAX_BOX_SIDE));
    TSR_TRY(tsr_check_odd(error, "height", params.height, TSR_MAX_BOX_SIDE));
    job->method = TSR_BLUR_BOX;
    job->width = params.width;
    job->height = params.height;
    job->divisor = tsr_box_divisor_of(params.width * params.height);
    return set_border_and_alpha(error, job, params.border, params.border_value, params.keep_alpha);
}

tsr_status tsr_box_blur(tsr_context *context, const tsr_image *source,
                        const tsr_box_blur_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_blur_job job;
    job.source = source;
    TSR_TRY(read_box(&context->error, params, &job));
    return run(context, &job, source, destination);
}

tsr_window tsr_box_blur_valid_region(const tsr_image *source, const tsr_box_blur_params *params)
{
    tsr_blur_job job;
    job.source = source;
    if (!tsr_has_valid_size(source) || read_box(NULL, params, &job) != TSR_OK)
        return (tsr_window){0};
    return valid_region(source, &job);
}

static tsr_status side_from_sigma(tsr_error *error, float sigma, int32_t *side)
{
    const double rounded_up_by_half = 6 * (double)sigma + 1.5;
    if (rounded_up_by_half >= TSR_MAX_GAUSSIAN_SIDE + 1)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "sigma is %g, which needs a side above %d; it must be 10.4 or less unless "
                        "a side is given",
                        (double)sigma, TSR_MAX_GAUSSIAN_SIDE);
    *side = sigma > 0 ? (int32_t)rounded_up_by_half | 1 : DEFAULT_GAUSSIAN_SIDE;
    return TSR_OK;
}

static tsr_status read_gaussian(tsr_error *error, const tsr_gaussian_blur_params *given,
                                tsr_blur_job *job)
{
    tsr_gaussian_blur_params params = TSR_GAUSSIAN_BLUR_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, &params, sizeof params));
    TSR_TRY(tsr_check_float(error, "sigma", params.sigma, 0, FLT_MAX));
    if (params.side == 0)
        TSR_TRY(side_from_sigma(error, params.sigma, &params.side));
    TSR_TRY(tsr_check_odd(error, "side", params.side, TSR_MAX_GAUSSIAN_SIDE));
    job->width = job->height = params.side;
    if (params.sigma == 0 && params.side >= 3 && params.side <= TSR_MAX_SMALL_BLUR_SIDE) {
        job->method = TSR_BLUR_FIXED_GAUSSIAN;
    } else {
        job->method = TSR_BLUR_GAUSSIAN;
        job->sigma = params.sigma > 0 ? (double)params.sigma : 0.15 * params.side + 0.35;
        tsr_quantise_gaussian(job->sigma, params.side / 2, job->gaussian);
    }
    return set_border_and_alpha(error, job, params.border, params.border_value, params.keep_alpha);
}

tsr_status tsr_gaussian_blur(tsr_context *context, const tsr_image *source,
                             const tsr_gaussian_blur_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_blur_job job;
    job.source = source;
    TSR_TRY(read_gaussian(&context->error, params, &job));
    return run(context, &job, source, destination);
}

tsr_window tsr_gaussian_blur_valid_region(const tsr_image *source,
                                          const tsr_gaussian_blur_params *params)
{
    tsr_blur_job job;
    job.source = source;
    if (!tsr_has_valid_size(source) || read_gaussian(NULL, params, &job) != TSR_OK)
        return (tsr_window){0};
    return valid_region(source, &job);
}

/* All but the weights, which stay in `params`. */
static tsr_status read_convolve(tsr_error *error, const tsr_convolve_params *given,
                                tsr_convolve_params *params, tsr_blur_job *job)
{
    *params = (tsr_convolve_params)TSR_CONVOLVE_DEFAULTS;
    TSR_TRY(tsr_read_params(error, given, params, sizeof *params));
    TSR_TRY(tsr_check_int(error, "width", params->width, 1, TSR_MAX_CONVOLVE_SIDE));
    TSR_TRY(tsr_check_int(error, "height", params->height, 1, TSR_MAX_CONVOLVE_SIDE));
    job->width = params->width;
    job->height = params->height;
    return set_border_and_alpha(error, job, params->border, params->border_value,
                                params->keep_alpha);
}

tsr_status tsr_convolve(tsr_context *context, const tsr_image *source,
                        const tsr_convolve_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_convolve_params checked;
    tsr_blur_job job;
    job.source = source;
    TSR_TRY(read_convolve(&context->error, params, &checked, &job));
    TSR_TRY(tsr_read_weights(&context->error, &checked, &job));
    return run(context, &job, source, destination);
}

tsr_window tsr_convolve_valid_region(const tsr_image *source, const tsr_convolve_params *params)
{
    tsr_convolve_params checked;
    tsr_blur_job job;
    job.source = source;
    if (!tsr_has_valid_size(source) || read_convolve(NULL, params, &checked, &job) != TSR_OK)
        return (tsr_window){0};
    return valid_region(source, &job);
}
