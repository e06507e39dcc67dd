/* The levels that the statistics measure, one row at a time. */
#ifndef TARSIER_CORE_OPS_STATISTICS_SAMPLES_H
#define TARSIER_CORE_OPS_STATISTICS_SAMPLES_H

#include "core/backend/jobs/statistics.h"
#include "core/base/stripes.h"

/* Adds a row to a worker's totals. Its levels are uint16_t for TSR_GRAY16 and otherwise uint8_t.
 * `mask` may be NULL. */
typedef void (*tsr_samples_kernel)(const void *levels, const uint8_t *mask, size_t count,
                                   void *totals);

typedef struct tsr_worker_totals {
    uint8_t *first; /* in the context's shared scratch */
    size_t stride;
    int32_t count;
} tsr_worker_totals;

/* Runs the kernel on every row. Each worker has `total_bytes` of its own, which start as zeros. */
tsr_status tsr_scan_samples(tsr_context *context, const tsr_samples *samples,
                            tsr_samples_kernel kernel, int32_t pixel_cost, size_t total_bytes,
                            tsr_worker_totals *totals);

static inline void *tsr_totals_of(const tsr_worker_totals *totals, int32_t worker)
{
    return totals->first + (size_t)worker * totals->stride;
}

#endif
