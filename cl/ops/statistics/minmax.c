#include "cl/runtime/call.h"

enum {
    SUMMARY_WORDS = 4,
    EAGER_LOCATIONS = 1024 /* these come with the summary, which saves a second wait */
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static cl_uint capacity_of(const tsr_minmax_job *job, size_t side)
{
    const size_t pixels = (size_t)job->source->width * (size_t)job->source->height;
    return job->wanted[side] ? (cl_uint)smaller(job->wanted[side]->capacity, pixels) : 0;
}

typedef struct step {
    tsr_cl_kernel *kernel;
    tsr_cl_range range;
    size_t local_bytes;
} step;

/* A kernel with one work-group for each of `rows`. */
static step plan_step(tsr_cl_call *call, const char *name, int32_t items, int32_t rows,
                      int32_t row_length)
{
    tsr_cl_kernel *kernel = tsr_cl_find_kernel(call, "minmax", name, TSR_CL_NO_OPTIONS);
    while ((size_t)items * sizeof(cl_int4) > call->limits->local_bytes / 2)
        items /= 2;
    const tsr_cl_size group = tsr_cl_fit_group(call, kernel, (tsr_cl_size){items, 1});
    const tsr_cl_range range = {
        .items = {group.x, rows}, .group = group, .item_cost = 200 + 30 * row_length / group.x};
    return (step){kernel, range, (size_t)group.x * sizeof(cl_int4)};
}

static void queue_search(tsr_cl_call *call, const tsr_minmax_job *job, cl_uint2 capacities,
                         cl_mem result)
{
    const int32_t width = job->source->width;
    const int32_t height = job->source->height;
    const tsr_cl_image source = tsr_cl_input(call, job->source);
    const tsr_cl_image mask = tsr_cl_input(call, job->mask);
    cl_mem rows = tsr_cl_scratch(call, (uint64_t)height * sizeof(cl_int4));

    step next = plan_step(call, "summarize_rows", 64, height, width);
    TSR_CL_LAUNCH(call, next.kernel, next.range, TSR_CL_IMAGE(source), TSR_CL_IMAGE(mask),
                  TSR_CL_INT(job->type), TSR_CL_BUFFER(rows), TSR_CL_LOCAL(next.local_bytes));
    next = plan_step(call, "summarize_image", 512, 1, height);
    TSR_CL_LAUNCH(call, next.kernel, next.range, TSR_CL_BUFFER(rows), TSR_CL_INT(height),
                  TSR_CL_BUFFER(result), TSR_CL_LOCAL(next.local_bytes));
    if (capacities.s[0] == 0 && capacities.s[1] == 0)
        return;
    next = plan_step(call, "locate", 128, height, width);
    TSR_CL_LAUNCH(call, next.kernel, next.range, TSR_CL_IMAGE(source), TSR_CL_IMAGE(mask),
                  TSR_CL_INT(job->type), TSR_CL_BUFFER(rows), TSR_CL_VALUE(capacities),
                  TSR_CL_BUFFER(result), TSR_CL_LOCAL(next.local_bytes));
}

static size_t result_bytes(size_t locations)
{
    return (SUMMARY_WORDS + 2 * locations) * sizeof(cl_uint);
}

tsr_status tsr_cl_minmax(tsr_context *context, const tsr_minmax_job *job)
{
    const cl_uint2 capacities = {{capacity_of(job, 0), capacity_of(job, 1)}};
    const size_t longest = capacities.s[capacities.s[1] > capacities.s[0]];
    tsr_arena arena = {0};
    tsr_take(&arena, SUMMARY_WORDS + 2 * (uint64_t)longest, sizeof(cl_uint));
    TSR_TRY(tsr_reserve_shared(context, &arena));
    uint32_t *words = tsr_take(&arena, SUMMARY_WORDS + 2 * (uint64_t)longest, sizeof(cl_uint));

    tsr_cl_call call = tsr_cl_begin(context);
    cl_mem result = tsr_cl_scratch(&call, result_bytes(longest));
    queue_search(&call, job, capacities, result);
    if (!tsr_cl_read(&call, result, 0, words, result_bytes(smaller(longest, EAGER_LOCATIONS))) ||
        words[0] == INT32_MAX)
        return call.status;
    const size_t stored[2] = {smaller(words[2], capacities.s[0]),
                              smaller(words[3], capacities.s[1])};
    const size_t most_stored = stored[stored[1] > stored[0]];
    if (most_stored > EAGER_LOCATIONS)
        tsr_cl_read(&call, result, 0, words, result_bytes(most_stored));
    TSR_TRY(tsr_cl_end(&call));

    job->found->keys = (tsr_key_range){(int32_t)words[0], (int32_t)~words[1]};
    for (size_t side = 0; side < 2; side++) {
        job->found->totals[side] = words[2 + side];
        for (size_t i = 0; i < stored[side]; i++) {
            const uint32_t place = words[SUMMARY_WORDS + 2 * i + side];
            job->wanted[side]->locations[i] =
                (tsr_point){(int32_t)(place & UINT16_MAX), (int32_t)(place >> 16)};
        }
    }
    return TSR_OK;
}
