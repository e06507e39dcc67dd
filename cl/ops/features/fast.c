#include "cl/ops/features/corners.h"

static void find_peaks(tsr_cl_call *call, const tsr_cl_peaks *peaks, const void *argument)
{
    const tsr_fast_job *job = argument;
    const tsr_image *shape = job->source;
    const tsr_cl_image scores = tsr_cl_scratch_image(call, shape->width, shape->height, TSR_GRAY8);
    const tsr_cl_image source = tsr_cl_input(call, job->source);
    const tsr_cl_image mask = tsr_cl_input(call, job->params.mask);
    tsr_cl_fill(call, peaks->bests, 0, 1);
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "fast", "score", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(shape, 4, 1, 250), TSR_CL_IMAGE(source), TSR_CL_IMAGE(scores),
                  TSR_CL_INT(job->params.threshold));
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "fast", "find_peaks", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(shape, 4, TSR_CL_PEAK_ROWS, 30), TSR_CL_IMAGE(scores),
                  TSR_CL_IMAGE(mask), TSR_CL_INT(TSR_CL_PEAK_ROWS), TSR_CL_SIZE(peaks->tiles),
                  TSR_CL_BUFFER(peaks->keys), TSR_CL_BUFFER(peaks->key_counts));
}

tsr_status tsr_cl_fast(tsr_context *context, const tsr_fast_job *job)
{
    return tsr_cl_detect_corners(
        context, &(tsr_cl_detection){find_peaks, job, job->source, job->params.min_distance,
                                     job->corners, job->capacity, job->count});
}
