#include "cl/ops/color/convert.h"

enum {
    TILE_ROWS = 4
};

tsr_status tsr_cl_convert(tsr_context *context, const tsr_convert_job *job)
{
    if (job->source->format == job->destination->format)
        return tsr_cl_transfer(context, job->source, job->destination);

    const cl_int8 gains = tsr_cl_gains_of(&job->conversion);
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination =
        tsr_cl_output(&call, job->destination, tsr_image_window(job->destination));
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "convert", "convert", TSR_CL_NO_OPTIONS),
                  tsr_cl_tiles(job->source, 4, TILE_ROWS, 30),
                  TSR_CL_SOURCE(source, job->conversion, gains), TSR_CL_IMAGE(destination),
                  TSR_CL_INT(tsr_plane_row_bytes(job->destination->format, 0, 1)),
                  TSR_CL_INT(TILE_ROWS));
    return tsr_cl_end(&call);
}
