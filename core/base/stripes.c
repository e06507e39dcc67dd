#include "core/base/stripes.h"

#include "core/base/check.h"
#include "core/base/context.h"

#include <stdatomic.h>

enum {
    /* Halos may add one row to this many. */
    ROWS_PER_HALO_ROW = 24,
    /* A board's big cores are about this many times as fast as its small ones. With fewer stripes
     * a worker, the big ones would wait, which is worth dearer halos to avoid. */
    SPREAD_OF_CORES = 3,
    ROWS_PER_DEAR_HALO_ROW = 8,
    /* A core's prefetcher reads on past the end of its scratch. Without a gap it would take lines
     * that the next worker is writing, on every row. */
    SCRATCH_GAP = 8192
};

static int32_t stripes_per_worker(int32_t height, int32_t workers, int32_t halo_rows)
{
    const int32_t share = height / workers;
    const int32_t cheap = share / tsr_max(1, halo_rows * ROWS_PER_HALO_ROW);
    const int32_t dear = share / tsr_max(1, halo_rows * ROWS_PER_DEAR_HALO_ROW);
    return tsr_clamp(cheap, tsr_clamp(dear, 1, SPREAD_OF_CORES), TSR_STRIPES_PER_WORKER);
}

tsr_stripe_plan tsr_plan_stripes(const tsr_context *context, tsr_window window, int32_t halo_rows,
                                 int32_t pixel_cost)
{
    if (tsr_window_is_empty(window))
        return (tsr_stripe_plan){window, 0, 0};
    const int32_t height = tsr_window_height(window);
    const int64_t work = (int64_t)tsr_window_width(window) * height * pixel_cost;
    const int64_t affordable = work / context->min_stripe_work;
    const int32_t most = affordable < height ? (int32_t)affordable : height;
    const int32_t workers = tsr_clamp(most, 1, context->threads);
    if (workers == 1)
        return (tsr_stripe_plan){window, 1, 1};

    /* Claiming a stripe costs far less than waking a thread, so a stripe may hold less work. */
    const int32_t per_worker =
        tsr_min(stripes_per_worker(height, workers, halo_rows), SPREAD_OF_CORES * most / workers);
    return (tsr_stripe_plan){window, workers * per_worker, workers};
}

/* Each stripe gets one row. Its share of the other rows falls evenly, from 7/4 of the mean for the
 * first stripe to 1/4 for the last. */
static int32_t tapered_top(const tsr_stripe_plan *plan, int64_t index)
{
    const int64_t count = plan->count;
    const int64_t rest = tsr_window_height(plan->window) - count;
    return plan->window.y0 +
           (int32_t)(index + rest * index * (7 * count - 3 * index) / (4 * count * count));
}

/* The last stripes are the smallest, so that the workers end close together. With few stripes
 * the first would be too large for a slow core. */
tsr_window tsr_planned_stripe(const tsr_stripe_plan *plan, int32_t index)
{
    if (plan->count < SPREAD_OF_CORES * plan->workers)
        return tsr_window_stripe(plan->window, index, plan->count);
    return (tsr_window){plan->window.x0, tapered_top(plan, index), plan->window.x1,
                        tapered_top(plan, index + 1)};
}

tsr_status tsr_reserve_worker_scratch(tsr_context *context, int32_t workers, size_t scratch_bytes)
{
    tsr_arena all_workers = {0};
    tsr_take(&all_workers, (uint64_t)workers, scratch_bytes);
    if (workers > 1 && scratch_bytes > 0)
        tsr_take(&all_workers, (uint64_t)workers - 1, SCRATCH_GAP);
    return tsr_block_reserve(context, &context->worker_scratch, all_workers.used);
}

typedef struct stripe_queue {
    const tsr_stripe_plan *plan;
    tsr_stripe_driver driver;
    const void *job;
    uint8_t *scratch;
    size_t scratch_bytes;
    atomic_int next;
} stripe_queue;

static void drain_queue(void *argument, int32_t worker)
{
    stripe_queue *queue = argument;
    const tsr_stripe_plan *plan = queue->plan;
    uint8_t *scratch = queue->scratch_bytes > 0
                           ? queue->scratch + (size_t)worker * (queue->scratch_bytes + SCRATCH_GAP)
                           : NULL;
    for (;;) {
        const int32_t index = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed);
        if (index >= plan->count)
            return;
        tsr_stripe stripe = {tsr_planned_stripe(plan, index), index, worker, {scratch, 0}};
        queue->driver(queue->job, &stripe);
    }
}

tsr_status tsr_run_stripes(tsr_context *context, const tsr_stripe_plan *plan, size_t scratch_bytes,
                           tsr_stripe_driver driver, const void *job)
{
    if (plan->count == 0)
        return TSR_OK;
    TSR_TRY(tsr_reserve_worker_scratch(context, plan->workers, scratch_bytes));
    stripe_queue queue = {plan, driver, job, context->worker_scratch.memory, scratch_bytes, 0};
    if (plan->workers > 1)
        context->parallel_for.run(context->parallel_for.user, plan->workers, drain_queue, &queue);
    else
        drain_queue(&queue, 0);
    return TSR_OK;
}

typedef struct user_job {
    tsr_stripe_function function;
    void *user;
} user_job;

static void call_user(const void *argument, tsr_stripe *stripe)
{
    const user_job *job = argument;
    job->function(job->user, stripe->window, stripe->worker);
}

tsr_status tsr_for_each_stripe(tsr_context *context, tsr_window window,
                               tsr_stripe_function function, void *user)
{
    /* A user's kernel is most likely plain C. */
    enum {
        ASSUMED_PIXEL_COST = 20
    };
    if (!context)
        return TSR_NO_CONTEXT;
    if (!function)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID, "function is NULL");
    if ((int64_t)window.x1 - window.x0 > TSR_MAX_SIDE ||
        (int64_t)window.y1 - window.y0 > TSR_MAX_SIDE)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID, "window has a side longer than %d",
                        TSR_MAX_SIDE);
    const user_job job = {function, user};
    const tsr_stripe_plan plan = tsr_plan_stripes(context, window, 0, ASSUMED_PIXEL_COST);
    return tsr_run_stripes(context, &plan, 0, call_user, &job);
}
