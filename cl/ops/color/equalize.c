/* The tables are made on the device, so neither call waits. */
#include "cl/ops/arithmetic/arithmetic.h"
#include "cl/ops/statistics/statistics.h"

enum {
    SLICE_ROWS = 16, /* of a tile, that one work-group counts */
    TILE_ROWS = 4
};

/* With `is_plain`, as for tsr_equalize(). */
static cl_mem tabulate(tsr_cl_call *call, cl_mem counts, int32_t tiles, uint32_t pixels,
                       uint32_t limit, bool is_plain)
{
    cl_mem tables = tsr_cl_scratch(call, (uint64_t)tiles * TSR_LEVELS);
    const tsr_cl_range range = {.items = {tiles, 1}, .group = {4, 1}, .item_cost = 10000};
    TSR_CL_LAUNCH(call, tsr_cl_find_kernel(call, "equalize", "tabulate", TSR_CL_NO_OPTIONS), range,
                  TSR_CL_BUFFER(counts), TSR_CL_BUFFER(tables),
                  TSR_CL_AS(cl_uint4, {(cl_uint)tiles, pixels, limit, is_plain}));
    return tables;
}

tsr_status tsr_cl_equalize(tsr_context *context, const tsr_equalize_job *job)
{
    const uint32_t pixels = (uint32_t)job->source->width * (uint32_t)job->source->height;
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image no_mask = tsr_cl_input(&call, NULL);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    cl_mem counts = tsr_cl_count_levels(&call, &source, &no_mask, TSR_STATISTICS_GRAY);
    tsr_cl_queue_look_up(&call, &source, tabulate(&call, counts, 1, pixels, 0, true), &destination);
    return tsr_cl_end(&call);
}

static cl_mem count_tiles(tsr_cl_call *call, const tsr_clahe_job *job, const tsr_cl_image *source,
                          cl_int4 grid)
{
    const size_t words = (size_t)job->grid_columns * (size_t)job->grid_rows * TSR_LEVELS;
    cl_mem counts = tsr_cl_scratch(call, words * sizeof(cl_uint));
    tsr_cl_kernel *kernel = tsr_cl_find_kernel(call, "equalize", "count_tiles", TSR_CL_NO_OPTIONS);
    const tsr_cl_size group = tsr_cl_fit_group(call, kernel, (tsr_cl_size){128, 1});
    const tsr_cl_range range = {
        .items = {group.x * job->grid_columns,
                  tsr_divide_up(job->tile_height, SLICE_ROWS) * job->grid_rows},
        .group = group,
        .item_cost = (5000 + 30 * SLICE_ROWS * job->tile_width) / group.x};
    tsr_cl_fill(call, counts, 0, words);
    TSR_CL_LAUNCH(call, kernel, range, TSR_CL_IMAGE(*source), TSR_CL_VALUE(grid),
                  TSR_CL_INT(SLICE_ROWS), TSR_CL_BUFFER(counts));
    return counts;
}

tsr_status tsr_cl_clahe(tsr_context *context, const tsr_clahe_job *job)
{
    const cl_int4 grid = {{job->grid_columns, job->grid_rows, job->tile_width, job->tile_height}};
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image source = tsr_cl_input(&call, job->source);
    const tsr_cl_image destination = tsr_cl_whole_output(&call, job->destination);
    cl_mem tables =
        tabulate(&call, count_tiles(&call, job, &source, grid), job->grid_columns * job->grid_rows,
                 (uint32_t)job->tile_width * (uint32_t)job->tile_height, job->limit, false);
    TSR_CL_LAUNCH(&call, tsr_cl_find_kernel(&call, "equalize", "blend_tiles", TSR_CL_NO_OPTIONS),
                  tsr_cl_once_if(source.buffer == destination.buffer,
                                 tsr_cl_tiles(job->source, 4, TILE_ROWS, 60)),
                  TSR_CL_IMAGE(source), TSR_CL_IMAGE(destination), TSR_CL_VALUE(grid),
                  TSR_CL_BUFFER(tables), TSR_CL_INT(TILE_ROWS));
    return tsr_cl_end(&call);
}
