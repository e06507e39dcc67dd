#include "cl/runtime/call.h"

tsr_status tsr_cl_median(tsr_context *context, const tsr_median_job *job)
{
    const tsr_median_params *params = &job->params;
    const bool is_gray = job->source->format == TSR_GRAY8;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_output(&call, job->destination, job->window);
    const int32_t bytes = tsr_cl_pixel_bytes(&source);
    const tsr_image samples = {.width = source.layout.width * (bytes > 2 ? bytes : 1),
                               .height = source.layout.height};
    tsr_cl_kernel *kernel = tsr_cl_find_kernel(&call, "median", "median", "-DSIDE=%d -DGRAY8=%d",
                                               params->side, is_gray);
    TSR_CL_LAUNCH(&call, kernel,
                  tsr_cl_tiles(&samples, is_gray ? 8 : 1, params->side == 3 ? 4 : 2,
                               8 * params->side * params->side),
                  TSR_CL_IMAGE(source), TSR_CL_IMAGE(destination),
                  TSR_CL_BORDER(params->border, params->border_value), TSR_CL_INT(bytes));
    return tsr_cl_end(&call);
}
