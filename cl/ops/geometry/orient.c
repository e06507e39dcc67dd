#include "cl/runtime/call.h"

tsr_status tsr_cl_orient(tsr_context *context, const tsr_orient_job *job)
{
    const tsr_format format = job->source->format;
    const bool transposes = job->orientation & TSR_TRANSPOSE;
    const int32_t first_luma = format == TSR_YUYV ? 0 : format == TSR_UYVY ? 1 : -1;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    tsr_cl_kernel *kernel =
        tsr_cl_find_kernel(&call, "orient", transposes ? "transpose" : "flip", TSR_CL_NO_OPTIONS);
    for (int32_t i = 0; i < tsr_format_planes(format); i++) {
        const tsr_cl_image from = tsr_cl_plane_of(&source, i);
        const tsr_cl_image to = tsr_cl_plane_of(&destination, i);
        const cl_int8 rules = {{tsr_cl_pixel_bytes(&from), (cl_int)job->orientation & TSR_FLIP_H,
                                (cl_int)job->orientation & TSR_FLIP_V, first_luma,
                                job->source->width}};
        tsr_cl_range range = tsr_cl_tiles(&to.layout, 4, 4, 15);
        if (transposes) /* so that a work-group reads and writes whole cache lines */
            range.group = (tsr_cl_size){8, 16};
        TSR_CL_LAUNCH(&call, kernel, range, TSR_CL_IMAGE(from), TSR_CL_IMAGE(to),
                      TSR_CL_VALUE(rules));
    }
    return tsr_cl_end(&call);
}
