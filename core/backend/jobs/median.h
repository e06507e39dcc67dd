#ifndef TARSIER_CORE_BACKEND_JOBS_MEDIAN_H
#define TARSIER_CORE_BACKEND_JOBS_MEDIAN_H

#include <tarsier/median.h>

/* A call of tsr_median() that has passed its checks. */
typedef struct tsr_median_job {
    const tsr_image *source, *destination;
    tsr_median_params params;
    tsr_window window; /* the pixels to write */
} tsr_median_job;

#endif
