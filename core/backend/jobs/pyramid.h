#ifndef TARSIER_CORE_BACKEND_JOBS_PYRAMID_H
#define TARSIER_CORE_BACKEND_JOBS_PYRAMID_H

#include <tarsier/pyramid.h>

/* Levels that each halve the one before, of a call that has passed its checks. */
typedef struct tsr_pyramid_job {
    const tsr_image *source, *levels;
    int32_t count;
    tsr_pyramid_params params;
} tsr_pyramid_job;

#endif
