#include "cl/runtime/call.h"

enum {
    TILE_ROWS = 2
};

tsr_status tsr_cl_sobel(tsr_context *context, const tsr_sobel_job *job)
{
    const tsr_sobel_params *params = &job->params;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image dx = tsr_cl_output(&call, job->dx, job->window);
    const tsr_cl_image dy = tsr_cl_output(&call, job->dy, job->window);
    tsr_cl_kernel *kernel = tsr_cl_find_kernel(
        &call, "sobel", "sobel", "-DLEAD=0 -DCOLUMNS=4 -DGRADIENT=%d", params->gradient);
    TSR_CL_LAUNCH(&call, kernel, tsr_cl_tiles(job->source, 4, TILE_ROWS, 10 * params->gradient),
                  TSR_CL_IMAGE(source), TSR_CL_IMAGE(dx), TSR_CL_IMAGE(dy),
                  TSR_CL_BORDER(params->border, params->border_value), TSR_CL_INT(TILE_ROWS));
    return tsr_cl_end(&call);
}
