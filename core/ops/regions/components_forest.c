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

/* Leaves the root as the parent of `index`, and halves the path on the way. */
static inline uint32_t find_root(uint32_t *parents, size_t index)
{
    uint32_t root = parents[index];
    while (__builtin_expect(parents[root] != root, 0)) {
        parents[root] = parents[parents[root]];
        parents[index] = root = parents[root];
    }
    return root;
}

/* Gives the root of both trees. */
static inline uint32_t join_roots(const tsr_run_forest *forest, uint32_t one, uint32_t other)
{
    if (__builtin_expect(one == other, 1))
        return one;
    const uint32_t root = one < other ? one : other;
    const uint32_t child = one < other ? other : one;
    forest->parents[child] = root;
    forest->areas[root] += forest->areas[child];
    return root;
}

/* Joins each run of a row to those above that touch it at a side or a corner. The runs of a new row
 * are in no tree yet; those of a stripe's first row are. */
TSR_INLINE void join_rows(const tsr_run_forest *forest, tsr_row_runs above, tsr_row_runs row,
                          bool is_new)
{
    const tsr_run *runs = forest->runs;
    const size_t last = (size_t)above.end - 1;
    const int32_t reach = above.first < above.end ? runs[last].end : -1;
    for (size_t index = row.first, other = above.first; index < row.end; index++) {
        const uint32_t start = runs[index].start, end = runs[index].end;
        const bool is_in_reach = (int32_t)start <= reach;
        while (is_in_reach && runs[other].end < start)
            other++;
        if (!is_in_reach || runs[other].start > end) {
            if (is_new) {
                forest->parents[index] = (uint32_t)index;
                forest->areas[index] = end - start;
            }
            continue;
        }
        uint32_t root = find_root(forest->parents, other);
        while (other < last && runs[other + 1].start <= end)
            root = join_roots(forest, root, find_root(forest->parents, ++other));
        if (is_new) {
            forest->parents[index] = root;
            forest->areas[root] += end - start;
        } else {
            join_roots(forest, root, find_root(forest->parents, index));
        }
    }
}

static void grow_stripe(const void *argument, tsr_stripe *stripe)
{
    const forest_job *job = argument;
    const tsr_run_forest forest = job->forest;
    const int32_t width = job->source->width;
    uint64_t *bits = tsr_take_run_bits(&stripe->scratch, width);
    const uint32_t first = (uint32_t)stripe->window.y0 * tsr_most_runs(width);
    tsr_row_runs above = {first, first};
    for (int32_t y = stripe->window.y0; y < stripe->window.y1; y++) {
        job->kernels->pack(tsr_row(tsr_iterate(job->source), y), tsr_row(tsr_iterate(job->mask), y),
                           bits, (size_t)width);
        const uint32_t count = tsr_find_runs(bits, width, forest.runs + above.end);
        const tsr_row_runs row = {above.end, above.end + count};
        join_rows(&forest, above, row, true);
        forest.rows[y] = above = row;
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
    for (int32_t i = 1; i < plan.count; i++) {
        const int32_t y = tsr_planned_stripe(&plan, i).y0;
        join_rows(forest, forest->rows[y - 1], forest->rows[y], false);
    }
    return TSR_OK;
}
