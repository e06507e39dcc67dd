#include <tarsier/range.h>

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/pointwise.h"
#include "core/base/stripes.h"
#include "core/ops/color/convert_rows.h"

typedef struct range_job {
    const tsr_kernels *kernels;
    const tsr_image *source, *destination;
    tsr_in_range_params params;
    tsr_bounds bounds;
    uint16_t deep_low, deep_extent; /* of a TSR_GRAY16 source */
    bool reads_stored_yuv;
} range_job;

static tsr_convert_rows take_rows(const range_job *job, tsr_arena *arena)
{
    if (job->source->format == TSR_GRAY16)
        return (tsr_convert_rows){0};
    const bool is_gray = job->params.channels == TSR_CHANNELS_GRAY;
    return tsr_take_convert_rows(arena, job->kernels, job->source, is_gray ? TSR_GRAY8 : TSR_RGB);
}

static void range_stripe(const void *argument, tsr_stripe *stripe)
{
    const range_job *job = argument;
    const tsr_range_kernels *kernels = job->kernels->range;
    const tsr_range_kernel by_channels[] = {[TSR_CHANNELS_GRAY] = kernels->gray,
                                            [TSR_CHANNELS_RGB] = kernels->rgb,
                                            [TSR_CHANNELS_YUV] = kernels->rgb_as_yuv,
                                            [TSR_CHANNELS_HSV] = kernels->rgb_as_hsv};
    const tsr_convert_rows rows = take_rows(job, &stripe->scratch);
    const size_t width = (size_t)job->source->width;
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        uint8_t *marks = tsr_row(tsr_iterate(job->destination), y);
        if (job->source->format == TSR_GRAY16) {
            kernels->gray16(job->deep_low, job->deep_extent, tsr_row(tsr_iterate(job->source), y),
                            marks, width);
        } else if (job->reads_stored_yuv) {
            const tsr_source_row row = tsr_stored_row(&rows, y);
            kernels->yuv(&job->bounds, &row, rows.conversion.layout, marks, width);
        } else {
            by_channels[job->params.channels](&job->bounds, tsr_converted_row(&rows, y), marks,
                                              width);
        }
        if (job->params.mask)
            kernels->apply_mask(tsr_row(tsr_iterate(job->params.mask), y), marks, width);
    }
}

static void gray_samples(const void *const *sources, void *marks, size_t count,
                         const void *constants)
{
    const range_job *job = constants;
    job->kernels->range->gray(&job->bounds, sources[0], marks, count);
}

static int32_t bound_or(int32_t bound, int32_t usual)
{
    return bound == TSR_BOUND_DEFAULT ? usual : bound;
}

static tsr_status read_deep_bounds(tsr_error *error, range_job *job)
{
    const int32_t first = bound_or(job->params.low[0], 32768);
    const int32_t last = bound_or(job->params.high[0], UINT16_MAX);
    if (job->params.channels != TSR_CHANNELS_GRAY)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "a gray16 source needs TSR_CHANNELS_GRAY");
    TSR_TRY(tsr_check_int(error, "low[0]", first, 0, UINT16_MAX));
    TSR_TRY(tsr_check_int(error, "high[0]", last, first, UINT16_MAX));
    job->deep_low = (uint16_t)first;
    job->deep_extent = (uint16_t)(last - first);
    return TSR_OK;
}

static tsr_status read_bounds(tsr_error *error, range_job *job)
{
    static const char *const low_names[] = {"low[0]", "low[1]", "low[2]"};
    static const char *const high_names[] = {"high[0]", "high[1]", "high[2]"};
    const tsr_in_range_params *params = &job->params;
    TSR_TRY(tsr_check_int(error, "channels", (int32_t)params->channels, TSR_CHANNELS_GRAY,
                          TSR_CHANNELS_HSV));
    if (job->source->format == TSR_GRAY16)
        return read_deep_bounds(error, job);
    const bool has_v_first = job->reads_stored_yuv && job->source->format == TSR_NV21;
    const bool is_gray = params->channels == TSR_CHANNELS_GRAY;
    for (size_t i = 0; i < (is_gray ? 1 : 3); i++) {
        const bool is_hue = i == 0 && params->channels == TSR_CHANNELS_HSV;
        const int32_t most = is_hue ? TSR_MAX_HUE : UINT8_MAX;
        const int32_t first = bound_or(params->low[i], is_gray ? 128 : 0);
        const int32_t last = bound_or(params->high[i], most);
        TSR_TRY(tsr_check_int(error, low_names[i], first, 0, most));
        TSR_TRY(tsr_check_int(error, high_names[i], last, is_hue ? 0 : first, most));
        const size_t place = has_v_first && i > 0 ? 3 - i : i;
        job->bounds.low[place] = (uint8_t)first;
        job->bounds.extent[place] = (uint8_t)(last - first + (last < first ? TSR_HUES : 0));
    }
    return TSR_OK;
}

static tsr_status run_on_device(tsr_context *context, const range_job *job)
{
    tsr_range_job handed = {job->source,          job->params.mask, job->destination,
                            job->params.channels, {job->deep_low},  {job->deep_extent}};
    for (size_t i = 0; i < 3 && job->source->format != TSR_GRAY16; i++) {
        handed.low[i] = job->bounds.low[i];
        handed.extent[i] = job->bounds.extent[i];
    }
    return context->device->in_range(context, &handed);
}

tsr_status tsr_in_range(tsr_context *context, const tsr_image *source,
                        const tsr_in_range_params *params, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    range_job job = {.kernels = context->kernels,
                     .source = source,
                     .destination = destination,
                     .params = TSR_IN_RANGE_DEFAULTS};
    TSR_TRY(tsr_read_params(error, params, &job.params, sizeof job.params));
    TSR_TRY(tsr_check_image(context, "source", source,
                            TSR_CONVERT_SOURCES | TSR_FORMAT_BIT(TSR_GRAY16)));
    TSR_TRY(tsr_check_destination(context, "destination", destination, TSR_FORMAT_BIT(TSR_GRAY8),
                                  source));
    TSR_TRY(tsr_check_mask(context, job.params.mask, source));
    if (job.params.mask)
        TSR_TRY(tsr_check_disjoint(error, "destination", destination, "the mask", job.params.mask));
    job.reads_stored_yuv = job.params.channels == TSR_CHANNELS_YUV &&
                           tsr_format_is_in(source->format, TSR_YUV_FORMATS);
    TSR_TRY(read_bounds(error, &job));
    if (context->device)
        return run_on_device(context, &job);
    if (source->format == TSR_GRAY8 && job.params.channels == TSR_CHANNELS_GRAY && !job.params.mask)
        return tsr_run_pointwise(
            context, &(tsr_pointwise_job){gray_samples, &job, {source}, destination, 1});

    const int32_t cost = job.params.channels == TSR_CHANNELS_HSV ? 4 : 1;
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(source), 0, cost);
    tsr_arena needed = {0};
    take_rows(&job, &needed);
    return tsr_run_stripes(context, &plan, needed.used, range_stripe, &job);
}
