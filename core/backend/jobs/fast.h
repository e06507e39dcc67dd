#ifndef TARSIER_CORE_BACKEND_JOBS_FAST_H
#define TARSIER_CORE_BACKEND_JOBS_FAST_H

#include <tarsier/fast.h>

/* A call of tsr_fast() that has passed its checks; kernels/fast.h has the score. */
typedef struct tsr_fast_job {
    const tsr_image *source;
    tsr_fast_params params;
    tsr_corner *corners;
    size_t capacity;
    tsr_count *count;
} tsr_fast_job;

#endif
