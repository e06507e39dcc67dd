#include "cl/runtime/call.h"

enum {
    TILE_ROWS = 4
};

tsr_status tsr_cl_pyramid(tsr_context *context, const tsr_pyramid_job *job)
{
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "pyramid", "reduce", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(job->destination, 4, TILE_ROWS, 50), TSR_CL_IMAGE(source),
                  TSR_CL_IMAGE(destination),
                  TSR_CL_BORDER(job->params.border, job->params.border_value),
                  TSR_CL_INT(TILE_ROWS));
    return tsr_cl_end(&call);
}
