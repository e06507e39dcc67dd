/* The adaptive threshold. The fixed one runs as a range. */
#include "cl/runtime/call.h"

enum {
    STRIP = 16 /* the pixels along which an item slides its sum */
};

tsr_status tsr_cl_adaptive_threshold(tsr_context *context, const tsr_adaptive_threshold_job *job)
{
    const tsr_image *shape = job->source;
    const int32_t cost = 20 + job->side / 2;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image sums = tsr_cl_scratch_image(&call, shape->width, shape->height, TSR_S32);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    const cl_int4 rule = {
        {tsr_cl_pixel_bytes(&source), job->side / 2, job->rule.level, -job->rule.invert}};
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "threshold", "sum_columns", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(shape, 4, STRIP, cost), TSR_CL_IMAGE(source), TSR_CL_IMAGE(sums),
                  TSR_CL_VALUE(rule), TSR_CL_INT(STRIP));
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "threshold", "compare", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(shape, STRIP, 1, cost), TSR_CL_IMAGE(source), TSR_CL_IMAGE(sums),
                  TSR_CL_IMAGE(destination), TSR_CL_VALUE(rule), TSR_CL_INT(STRIP));
    return tsr_cl_end(&call);
}
