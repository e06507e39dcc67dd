#ifndef TARSIER_CORE_BACKEND_JOBS_THRESHOLD_H
#define TARSIER_CORE_BACKEND_JOBS_THRESHOLD_H

#include "core/backend/kernels/threshold.h"

/* A call of tsr_adaptive_threshold() that has passed its checks. Each pixel plus the rule's level
 * is compared with the mean of its box, which is rounded half up and replicates the edges. */
typedef struct tsr_adaptive_threshold_job {
    const tsr_image *source, *destination;
    int32_t side;
    tsr_threshold_rule rule;
} tsr_adaptive_threshold_job;

#endif
