#include "core/ops/regions/components_forest.h"

#include "core/backend/kernels.h"
#include "core/base/context.h"
#include "core/base/stripes.h"

typedef struct forest_job {
    const tsr_bits_kernels *kernels;
    const tsr_image *source, *mask;
    tsr_run_forest forest;
} forest_job;

tsr_run_forest tsr_take_run_forest(tsr_arena *arena, const tsr_image *source)
{
    const uint64_t most = (uint64_t)tsr_most_runs(source->width) * (uint64_t)source->height;
    tsr_run_forest forest;
    forest.rows = tsr_take(arena, (uint64_t)source->height, sizeof *forest.rows);
    forest.runs = tsr_take(arena, most, sizeof *forest.runs);
    forest.parents = tsr_take(arena, most, sizeof *forest.parents);
    forest.areas = tsr_take(arena, most, sizeof *forest.areas);
    return forest;
}

/* Halves the path on the way. */
static inline uint32_t find_root(uint32_t *parents, uint32_t index)
{
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

/* Gives the root of both trees. */
static inline uint32_t join_roots(const tsr_run_forest *forest, uint32_t one, uint32_t other)
{
    const uint32_t root = one < other ? one : other;
    const uint32_t child = one < other ? other : one;
    if (child != root) {
        forest->parents[child] = root;
        forest->areas[root] += forest->areas[child];
    }
    return root;
}

/* Joins each run of row y to those above that touch it at a side or a corner. */
static void join_to_row_above(const tsr_run_forest *forest, int32_t y)
{
    const tsr_run *runs = forest->runs;
    const tsr_row_runs row = forest->rows[y];
    tsr_row_runs above = forest->rows[y - 1];
    for (uint32_t index = row.first; index < row.end; index++) {
        const tsr_run run = runs[index];
        while (above.first < above.end && runs[above.first].end < run.start)
            above.first++;
        uint32_t root = find_root(forest->parents, index);
        for (uint32_t i = above.first; i < above.end && runs[i].start <= run.end; i++)
            root = join_roots(forest, root, find_root(forest->parents, i));
    }
}

static void grow_stripe(const void *argument, tsr_stripe *stripe)
{
    const forest_job *job = argument;
    const tsr_run_forest *forest = &job->forest;
    const int32_t width = job->source->width;
    uint64_t *bits = tsr_take_run_bits(&stripe->scratch, width);
    uint32_t index = (uint32_t)stripe->window.y0 * tsr_most_runs(width);
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        job->kernels->pack(tsr_row(tsr_iterate(job->source), y), tsr_row(tsr_iterate(job->mask), y),
                           bits, (size_t)width);
        const uint32_t end = index + tsr_find_runs(bits, width, forest->runs + index);
        forest->rows[y] = (tsr_row_runs){index, end};
        for (; index < end; index++) {
            forest->parents[index] = index;
            forest->areas[index] = (uint32_t)(forest->runs[index].end - forest->runs[index].start);
        }
        if (y > stripe->window.y0)
            join_to_row_above(forest, y);
    }
}

tsr_status tsr_grow_run_forest(tsr_context *context, const tsr_image *source, const tsr_image *mask,
                               const tsr_run_forest *forest)
{
    const forest_job job = {context->kernels->bits, source, mask ? mask : source, *forest};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, tsr_image_window(source), 1, 2);
    tsr_arena needed = {0};
    tsr_take_run_bits(&needed, source->width);
    TSR_TRY(tsr_run_stripes(context, &plan, needed.used, grow_stripe, &job));
    for (int32_t i = 1; i < plan.count; i++)
        join_to_row_above(forest, tsr_planned_stripe(&plan, i).y0);
    return TSR_OK;
}
