#include "cl/ops/statistics/statistics.h"

#include "cl/ops/color/convert.h"

enum {
    GROUPS_PER_UNIT = 4 /* each adds all its levels to the totals, so there are few */
};

cl_mem tsr_cl_count_levels(tsr_cl_call *call, const tsr_cl_image *source, const tsr_cl_image *mask,
                           tsr_statistics_channel channel)
{
    const tsr_image *shape = &source->layout;
    const size_t levels = (size_t)tsr_levels_of(shape);
    const tsr_conversion conversion = tsr_plan_conversion(shape, TSR_RGB);
    const cl_int8 gains = tsr_cl_gains_of(&conversion);
    cl_mem counts = tsr_cl_scratch(call, levels * sizeof(cl_uint));
    tsr_cl_kernel *kernel = tsr_cl_find_kernel(call, "statistics", "count", TSR_CL_NO_OPTIONS);
    const tsr_cl_size group = tsr_cl_fit_group(call, kernel, (tsr_cl_size){256, 1});
    const int32_t rows =
        tsr_min(tsr_divide_up(shape->height, GROUPS_PER_UNIT * call->limits->compute_units), 16);
    const tsr_cl_range range = {.items = {group.x, tsr_divide_up(shape->height, rows)},
                                .group = group,
                                .item_cost = (5000 + 40 * (int64_t)shape->width * rows) / group.x};
    tsr_cl_fill(call, counts, 0, levels);
    TSR_CL_LAUNCH(call, kernel, range, TSR_CL_SOURCE(*source, conversion, gains),
                  TSR_CL_IMAGE(*mask), TSR_CL_INT(shape->format == TSR_GRAY16), TSR_CL_INT(channel),
                  TSR_CL_INT(rows), TSR_CL_BUFFER(counts));
    return counts;
}

tsr_status tsr_cl_histogram(tsr_context *context, const tsr_histogram_job *job)
{
    const tsr_samples *samples = &job->samples;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, samples->source);
    const tsr_cl_image mask = tsr_cl_input(&call, samples->mask);
    tsr_cl_read(&call, tsr_cl_count_levels(&call, &source, &mask, samples->channel), 0, job->counts,
                (size_t)tsr_levels_of(samples->source) * sizeof *job->counts);
    return call.status;
}
