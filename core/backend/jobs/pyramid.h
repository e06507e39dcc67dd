#ifndef TARSIER_CORE_BACKEND_JOBS_PYRAMID_H
#define TARSIER_CORE_BACKEND_JOBS_PYRAMID_H

#include <tarsier/pyramid.h>

/* One level, whose call has passed its checks. */
typedef struct tsr_pyramid_job {
    const tsr_image *source, *destination;
    tsr_pyramid_params params;
} tsr_pyramid_job;

#endif
