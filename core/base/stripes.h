/* Splitting a window between threads. Workers claim stripes as they come free, so that a slow core
 * takes fewer. Stripes share nothing writable; partial results are kept by stripe index and merged
 * in that order, so that the outcome never depends on who ran what. */
#ifndef TARSIER_CORE_BASE_STRIPES_H
#define TARSIER_CORE_BASE_STRIPES_H

#include "core/base/scratch.h"

/* No plan has more stripes than this for each of the context's threads. */
#define TSR_STRIPES_PER_WORKER 8

typedef struct tsr_stripe_plan {
    tsr_window window;
    int32_t count; /* 0 for an empty window */
    int32_t workers;
} tsr_stripe_plan;

typedef struct tsr_stripe {
    tsr_window window;
    int32_t index;
    int32_t worker;
    tsr_arena scratch; /* this worker's own, with undefined content */
} tsr_stripe;

typedef void (*tsr_stripe_driver)(const void *job, tsr_stripe *stripe);

/* `halo_rows` is how many rows' worth of work every stripe repeats. `pixel_cost` is roughly the
 * vector instructions for one pixel, at least 1: it tells when waking a thread pays. */
tsr_stripe_plan tsr_plan_stripes(const tsr_context *context, tsr_window window, int32_t halo_rows,
                                 int32_t pixel_cost);

/* The rows of a stripe, for `index` below the plan's count. None is empty. */
tsr_window tsr_planned_stripe(const tsr_stripe_plan *plan, int32_t index);

/* Allocates now what tsr_run_stripes() would for that many workers. */
tsr_status tsr_reserve_worker_scratch(tsr_context *context, int32_t workers, size_t scratch_bytes);

/* Runs `driver` on every stripe, with `scratch_bytes` of scratch. Fails only before the first. */
tsr_status tsr_run_stripes(tsr_context *context, const tsr_stripe_plan *plan, size_t scratch_bytes,
                           tsr_stripe_driver driver, const void *job);

#endif
