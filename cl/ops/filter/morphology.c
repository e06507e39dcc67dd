/* Horner's rule, as on the CPU: rows join the result from the centre outwards, and between them it
 * spreads sideways. One launch spreads by up to 4 pixels, so shapes up to 9 wide take only one. */
#include "cl/runtime/call.h"

enum {
    MOST_STEPS = 4
};

/* How far up and down the shape holds the pixels that are x to the side of its centre. */
static int32_t height_at(const tsr_morphology_job *job, int32_t x)
{
    int32_t i = job->rectangle_count - 1;
    while (job->rectangles[i].x < x)
        i--;
    return job->rectangles[i].y;
}

static void spread(tsr_cl_call *call, const tsr_morphology_job *job, const tsr_cl_image *source,
                   const tsr_cl_image *destination)
{
    const tsr_image *shape = job->source;
    int32_t left = job->rectangles[0].x, joined = -1;
    tsr_cl_image turns[2] = {*destination, *source};
    if (left > MOST_STEPS)
        turns[1] = tsr_cl_scratch_image(call, shape->width, shape->height, TSR_GRAY8);
    tsr_cl_kernel *kernel = tsr_cl_find_kernel(call, "morphology", "spread", TSR_CL_NO_OPTIONS);
    for (int32_t turn = tsr_max(left - 1, 0) / MOST_STEPS; turn >= 0; turn--) {
        const int32_t steps = tsr_min(left, MOST_STEPS), first = joined + 1;
        cl_ulong heights = 0;
        for (int32_t step = 0; step <= steps; step++) {
            joined = height_at(job, left - step);
            heights |= (cl_ulong)joined << 8 * step;
        }
        left -= steps;
        const cl_int4 plan = {{first, steps, job->outside, job->dilates ? UINT8_MAX : 0}};
        TSR_CL_LAUNCH(call, kernel, tsr_cl_tiles(shape, 8, 1, 30 + 10 * (joined + 1 - first)),
                      TSR_CL_IMAGE(*source), TSR_CL_IMAGE(turns[(turn + 1) % 2]),
                      TSR_CL_IMAGE(turns[turn % 2]), TSR_CL_VALUE(plan), TSR_CL_VALUE(heights));
    }
}

tsr_status tsr_cl_morphology(tsr_context *context, const tsr_morphology_job *job)
{
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_output(&call, job->destination, job->window);
    if (job->rectangle_count == 1 && job->rectangles->x == 1 && job->rectangles->y == 1)
        TSR_CL_LAUNCH(
            &call, tsr_cl_find_kernel(&call, "morphology", "square_of_3", TSR_CL_NO_OPTIONS),
            tsr_cl_tiles(job->source, 8, 4, 15), TSR_CL_IMAGE(source), TSR_CL_IMAGE(destination),
            TSR_CL_INT(job->outside), TSR_CL_INT(job->dilates ? UINT8_MAX : 0));
    else
        spread(&call, job, &source, &destination);
    return tsr_cl_end(&call);
}
