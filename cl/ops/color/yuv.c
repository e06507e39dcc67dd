#include "cl/ops/color/convert.h"

tsr_status tsr_cl_yuv(tsr_context *context, const tsr_yuv_job *job)
{
    const tsr_format from = job->source->format, to = job->destination->format;
    const tsr_conversion conversion = tsr_plan_conversion(job->source, from);
    cl_int16 mixes = {{0}};
    for (size_t i = 0; job->mixes && i < 3; i++) {
        for (size_t t = 0; t < 3; t++)
            mixes.s[4 * i + t] = job->mixes[i].weights[t];
        mixes.s[4 * i + 3] = job->mixes[i].offset;
    }
    const cl_int4 rules = {{job->mixes != NULL, from == TSR_NV21, to == TSR_NV21, to == TSR_I420}};
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image result = tsr_cl_whole_output(&call, job->destination);
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "yuv", "make_yuv", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(job->source, 4, 2, 40), TSR_CL_PLANE(source, 0),
                  TSR_CL_PLANE(source, 1), TSR_CL_PLANE(source, 2), TSR_CL_INT(conversion.layout),
                  TSR_CL_PLANE(result, 0), TSR_CL_PLANE(result, 1), TSR_CL_PLANE(result, 2),
                  TSR_CL_VALUE(mixes), TSR_CL_VALUE(rules));
    return tsr_cl_end(&call);
}
