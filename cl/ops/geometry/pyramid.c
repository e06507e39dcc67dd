#include "cl/runtime/call.h"

enum {
    TILE_ROWS = 4
};

/* As many levels as one call can give. Each is made from the device's copy of the one before. */
static tsr_status make_levels(tsr_context *context, const tsr_pyramid_job *job, int32_t first)
{
    tsr_cl_call call = tsr_cl_begin(context);
    tsr_cl_image source = tsr_cl_input(&call, first == 0 ? job->source : &job->levels[first - 1]);
    for (int32_t i = first; i < tsr_min(first + TSR_CL_MAX_OUTPUTS, job->count); i++) {
        const tsr_cl_image level = tsr_cl_whole_output(&call, &job->levels[i]);
        TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "pyramid", "reduce", TSR_CL_NO_OPTIONS),
                      tsr_cl_tiles(&job->levels[i], 4, TILE_ROWS, 50), TSR_CL_IMAGE(source),
                      TSR_CL_IMAGE(level),
                      TSR_CL_BORDER(job->params.border, job->params.border_value),
                      TSR_CL_INT(TILE_ROWS));
        source = level;
    }
    return tsr_cl_end(&call);
}

tsr_status tsr_cl_pyramid(tsr_context *context, const tsr_pyramid_job *job)
{
    for (int32_t first = 0; first < job->count; first += TSR_CL_MAX_OUTPUTS)
        TSR_TRY(make_levels(context, job, first));
    return TSR_OK;
}
