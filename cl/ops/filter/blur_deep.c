/* The blurs of TSR_GRAY16. */
#include "cl/runtime/call.h"

static tsr_cl_kernel *find_pass(tsr_cl_call *call, const char *name)
{
    return tsr_cl_find_kernel(call, "blur_deep", name, TSR_CL_NO_OPTIONS);
}

tsr_status tsr_cl_deep_blur(tsr_context *context, const tsr_deep_blur_job *job)
{
    if (tsr_window_is_empty(job->window))
        return TSR_OK;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_image *image = job->source;
    const tsr_cl_image source = tsr_cl_input(&call, image);
    const tsr_cl_image destination = tsr_cl_output(&call, job->destination, job->window);
    cl_mem weights = tsr_cl_recent_table(&call, "deep_blur_weights", job->weights,
                                         sizeof job->weights, sizeof job->weights);
    const tsr_cl_size sides = {job->width, job->height};
    if (job->method == TSR_BLUR_MATRIX) {
        TSR_CL_LAUNCH(&call, find_pass(&call, "matrix"),
                      tsr_cl_tiles(image, 1, 1, 12 * sides.x * sides.y), TSR_CL_IMAGE(source),
                      TSR_CL_IMAGE(destination), TSR_CL_BORDER(job->border, job->border_value),
                      TSR_CL_SIZE(sides), TSR_CL_BUFFER(weights), TSR_CL_INT(job->shift));
        return tsr_cl_end(&call);
    }
    cl_mem sums =
        tsr_cl_scratch(&call, sizeof(cl_long) * (uint64_t)image->width * (uint64_t)image->height);
    TSR_CL_LAUNCH(&call, find_pass(&call, "columns"), tsr_cl_tiles(image, 1, 1, 12 * sides.y),
                  TSR_CL_IMAGE(source), TSR_CL_BUFFER(sums),
                  TSR_CL_BORDER(job->border, job->border_value), TSR_CL_SIZE(sides),
                  TSR_CL_BUFFER(weights));
    TSR_CL_LAUNCH(&call, find_pass(&call, "rows"), tsr_cl_tiles(image, 1, 1, 12 * sides.x),
                  TSR_CL_BUFFER(sums), TSR_CL_IMAGE(destination),
                  TSR_CL_BORDER(job->border, job->border_value), TSR_CL_SIZE(sides),
                  TSR_CL_BUFFER(weights), TSR_CL_INT(job->shift));
    return tsr_cl_end(&call);
}
