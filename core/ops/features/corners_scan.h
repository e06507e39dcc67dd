/* Finds the candidates of a corners job on the CPU, without a whole-frame score image. */
#ifndef TARSIER_CORE_OPS_FEATURES_CORNERS_SCAN_H
#define TARSIER_CORE_OPS_FEATURES_CORNERS_SCAN_H

#include "core/ops/features/corners_keys.h"

typedef struct tsr_corner_scan {
    const tsr_corners_job *job;
    tsr_corner_keys list;
    float *worker_best; /* for each worker, the best score that it has seen */
} tsr_corner_scan;

/* The job's peak window must not be empty. */
tsr_corner_scan tsr_take_corner_scan(tsr_arena *shared, const tsr_corners_job *job);

/* Leaves the candidates' keys at the start of scan->list.keys. */
tsr_status tsr_scan_corners(tsr_context *context, const tsr_corner_scan *scan, size_t *key_count);

#endif
