#include "cl/ops/color/convert.h"

enum {
    TILE_ROWS = 4
};

tsr_status tsr_cl_in_range(tsr_context *context, const tsr_range_job *job)
{
    const tsr_conversion conversion = tsr_plan_conversion(job->source, TSR_RGB);
    const cl_int8 gains = tsr_cl_gains_of(&conversion);
    const cl_int8 bounds = {
        {job->low[0], job->low[1], job->low[2], 0, job->extent[0], job->extent[1], job->extent[2]}};
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image mask = tsr_cl_input(&call, job->mask);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "range", "mark_range", TSR_CL_NO_OPTIONS),
                  tsr_cl_once_if(source.buffer == destination.buffer,
                                 tsr_cl_tiles(job->source, 4, TILE_ROWS, 80)),
                  TSR_CL_SOURCE(source, conversion, gains), TSR_CL_IMAGE(mask),
                  TSR_CL_IMAGE(destination), TSR_CL_INT(job->source->format == TSR_GRAY16),
                  TSR_CL_INT(job->channels), TSR_CL_VALUE(bounds), TSR_CL_INT(TILE_ROWS));
    return tsr_cl_end(&call);
}
