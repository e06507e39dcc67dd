#include "cl/runtime/call.h"

enum {
    BLOCK_SIDE = 8,
    BLOCK_NODES = 16,
    RIDGE_COST = 60,
    FOREST_COST = 30
};

static tsr_cl_kernel *find_kernel(tsr_cl_call *call, const char *name)
{
    /* A block's gradients reach one column beyond either side. */
    return tsr_cl_find_kernel(call, "canny", name, "-DCOLUMNS=%d", BLOCK_SIDE + 2);
}

tsr_status tsr_cl_canny(tsr_context *context, const tsr_canny_job *job)
{
    const tsr_canny_params *params = &job->params;
    const tsr_cl_range finding = tsr_cl_tiles(job->source, BLOCK_SIDE, BLOCK_SIDE, RIDGE_COST);
    const tsr_cl_range following = tsr_cl_tiles(job->source, BLOCK_SIDE, BLOCK_SIDE, FOREST_COST);
    const tsr_cl_size size = finding.items;
    const uint64_t block_count = (uint64_t)size.x * (uint64_t)size.y;

    tsr_cl_call call = tsr_cl_begin(context);
    cl_mem blocks = tsr_cl_scratch(&call, block_count * sizeof(cl_ulong2));
    cl_mem parents = tsr_cl_scratch(&call, (block_count + 1) * BLOCK_NODES * sizeof(cl_uint));
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image edges = tsr_cl_output(&call, job->edges, tsr_image_window(job->edges));
    TSR_CL_LAUNCH(&call, find_kernel(&call, "find_ridges"), finding, TSR_CL_IMAGE(source),
                  TSR_CL_BORDER(params->border, params->border_value),
                  TSR_CL_AS(cl_int2, {job->low, job->high}),
                  TSR_CL_INT(params->magnitude == TSR_MAGNITUDE_L2), TSR_CL_SIZE(size),
                  TSR_CL_BUFFER(blocks), TSR_CL_BUFFER(parents));
    TSR_CL_LAUNCH(&call, find_kernel(&call, "join_pieces"), following, TSR_CL_SIZE(size),
                  TSR_CL_BUFFER(blocks), TSR_CL_BUFFER(parents));
    TSR_CL_LAUNCH(&call, find_kernel(&call, "write_edges"), following, TSR_CL_IMAGE(edges),
                  TSR_CL_SIZE(size), TSR_CL_BUFFER(blocks), TSR_CL_BUFFER(parents));
    return tsr_cl_end(&call);
}
