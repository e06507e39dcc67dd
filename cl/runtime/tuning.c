#include "cl/runtime/tuning.h"

#include "cl/runtime/cache.h"
#include "cl/runtime/queue.h"

#include <string.h>
#include <time.h>

enum {
    ROUNDS = 3,
    LAUNCHES_PER_ROUND = 4
};

/* The usual one is the same for every size of image, since some drivers compile anew for each shape
 * of work-group. */
static const tsr_cl_size usual = {32, 4};
static const tsr_cl_size others[] = {{4, 4},  {8, 4},  {8, 8},  {16, 2}, {16, 4},  {16, 16},
                                     {32, 1}, {32, 2}, {32, 8}, {64, 1}, {128, 1}, {128, 2}};

static double now_in_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The quickest round, so that neither a compilation nor another program counts. */
static double time_group(tsr_cl_call *call, const tsr_cl_kernel *kernel, const tsr_cl_range *range,
                         tsr_cl_size group)
{
    double quickest = 0;
    for (int32_t round = 0; round < ROUNDS && call->status == TSR_OK; round++) {
        const double start = now_in_seconds();
        for (int32_t i = 0; i < LAUNCHES_PER_ROUND; i++)
            tsr_cl_queue(call, kernel, range, group);
        if (call->status == TSR_OK)
            call->status = tsr_cl_wait(call->context);
        const double seconds = now_in_seconds() - start;
        quickest = round == 0 || seconds < quickest ? seconds : quickest;
    }
    return quickest;
}

static bool is_same_size(tsr_cl_size a, tsr_cl_size b)
{
    return a.x == b.x && a.y == b.y;
}

static tsr_cl_size find_best_group(tsr_cl_call *call, const tsr_cl_kernel *kernel,
                                   const tsr_cl_range *range)
{
    const double clear_gain = 0.97;
    tsr_cl_size best = tsr_cl_fit_group(call, kernel, usual);
    double best_seconds = time_group(call, kernel, range, best);
    for (size_t i = 0; i < TSR_COUNT_OF(others); i++) {
        if (!is_same_size(tsr_cl_fit_group(call, kernel, others[i]), others[i]))
            continue;
        const double seconds = time_group(call, kernel, range, others[i]);
        if (seconds < clear_gain * best_seconds) {
            best = others[i];
            best_seconds = seconds;
        }
    }
    return best;
}

/* The newest choice goes first, in place of the one at `replaced`. */
static void remember(tsr_context *context, tsr_cl_kernel *kernel, int32_t replaced,
                     tsr_cl_tuned choice)
{
    memmove(kernel->tuned + 1, kernel->tuned, (size_t)replaced * sizeof choice);
    kernel->tuned[0] = choice;
    kernel->newly_tuned++;
    tsr_cl_store_entry(context, kernel->key, kernel->tuned, sizeof kernel->tuned);
}

tsr_cl_size tsr_cl_choose_group(tsr_cl_call *call, tsr_cl_kernel *kernel, const tsr_cl_range *range)
{
    const tsr_cl_size wanted = range->group.x ? range->group : usual;
    if (!range->is_tunable)
        return tsr_cl_fit_group(call, kernel, wanted);
    int32_t index = 0;
    while (index < TSR_CL_TUNED_SIZES - 1 &&
           !is_same_size(kernel->tuned[index].items, range->items))
        index++;
    const bool is_known = is_same_size(kernel->tuned[index].items, range->items);
    if (call->context->tunes_device && !(is_known && index < kernel->newly_tuned)) {
        const tsr_cl_size best = find_best_group(call, kernel, range);
        if (call->status == TSR_OK)
            remember(call->context, kernel, index, (tsr_cl_tuned){range->items, best});
        return best;
    }
    return tsr_cl_fit_group(call, kernel, is_known ? kernel->tuned[index].group : wanted);
}
