#include "cl/runtime/call.h"

tsr_status tsr_cl_demosaic(tsr_context *context, const tsr_demosaic_job *job)
{
    const tsr_format format = job->destination->format;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "demosaic", "demosaic", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(job->source, 8, 1, 40), TSR_CL_IMAGE(source),
                  TSR_CL_IMAGE(destination), TSR_CL_INT(job->order),
                  TSR_CL_INT(tsr_cl_pixel_bytes(&destination)),
                  TSR_CL_INT(format == TSR_BGR || format == TSR_BGRA));
    return tsr_cl_end(&call);
}
