#include "cl/runtime/call.h"

tsr_status tsr_cl_channel(tsr_context *context, const tsr_channel_job *job)
{
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image color =
        job->inserts ? tsr_cl_in_place(&call, job->color) : tsr_cl_input(&call, job->color);
    const tsr_cl_image gray =
        job->inserts ? tsr_cl_input(&call, job->gray) : tsr_cl_whole_output(&call, job->gray);
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "channels", "copy_channel", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(job->gray, 4, 1, 15), TSR_CL_PLANE(color, job->plane),
                  TSR_CL_IMAGE(gray), TSR_CL_INT(job->step), TSR_CL_INT(8 * job->offset),
                  TSR_CL_INT(job->inserts));
    return tsr_cl_end(&call);
}
