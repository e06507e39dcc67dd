#include "core/backend/jobs/convert.h"

#include "core/backend/device.h"
#include "core/base/check.h"
#include "core/base/planes.h"
#include "core/base/pointwise.h"
#include "core/base/stripes.h"
#include "core/ops/color/convert_rows.h"
#include "core/ops/color/yuv.h"

#include <string.h>

static void copy_samples(const void *const *sources, void *destination, size_t count,
                         const void *format_layout)
{
    memcpy(destination, sources[0],
           count * ((const tsr_format_layout *)format_layout)->sample_bytes);
}

static void convert_stripe(const void *argument, tsr_stripe *stripe)
{
    const tsr_convert_job *job = argument;
    const tsr_convert_rows rows =
        tsr_prepare_convert_rows(job->context->kernels, job->source, job->destination->format);
    const tsr_window window = stripe->window;
    const bool as_one_row = !tsr_layout_is_yuv(rows.conversion.layout) &&
                            tsr_rows_are_adjacent(job->source) &&
                            tsr_rows_are_adjacent(job->destination);
    const int32_t rows_at_once = as_one_row ? tsr_window_height(window) : 1;
    const size_t count = (size_t)job->source->width * (size_t)rows_at_once;
    const tsr_iterator destination = tsr_iterate(job->destination);
    for (int32_t y = window.y0; y < window.y1; y += rows_at_once)
        tsr_convert_row(&rows, y, tsr_row(destination, y), count);
}

static tsr_status run_on_cpu(tsr_context *context, const tsr_convert_job *job)
{
    const tsr_format format = job->destination->format;
    if (tsr_first_plane_is(job->source, format)) {
        const tsr_pointwise_job copy = {
            copy_samples, tsr_layout_of(format), {job->source}, job->destination, 1};
        return tsr_run_pointwise(context, &copy);
    }
    const int32_t cost = tsr_format_is_yuv(job->source->format) ? 2 : 1;
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(job->source), 0, cost);
    return tsr_run_stripes(context, &plan, 0, convert_stripe, job);
}

tsr_status tsr_convert(tsr_context *context, const tsr_image *source, const tsr_image *destination)
{
    if (!context)
        return TSR_NO_CONTEXT;
    TSR_TRY(tsr_check_image(context, "source", source, TSR_ALL_FORMATS));
    TSR_TRY(tsr_check_pointer(&context->error, "destination", destination));
    uint32_t formats = TSR_FORMAT_BIT(source->format);
    if (tsr_format_is_in(source->format, TSR_CONVERT_SOURCES))
        formats |= TSR_CONVERT_DESTINATIONS | TSR_420_FORMATS;
    else if (destination->format != source->format)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID,
                        "source has the format %s, which can only be copied",
                        tsr_format_name(source->format));
    TSR_TRY(tsr_check_destination(context, "destination", destination, formats, source));
    if (tsr_format_is_in(destination->format, TSR_420_FORMATS) &&
        (destination->format != source->format || destination->color_space != source->color_space))
        return tsr_convert_to_yuv(context, source, destination);
    if (destination->format == source->format)
        TSR_TRY(tsr_check_same_color_space(&context->error, destination, source));

    tsr_convert_job job = {.context = context, .source = source, .destination = destination};
    if (source->format != destination->format)
        job.conversion = tsr_plan_conversion(source, destination->format);
    return context->device ? context->device->convert(context, &job) : run_on_cpu(context, &job);
}
