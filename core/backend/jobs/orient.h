#ifndef TARSIER_CORE_BACKEND_JOBS_ORIENT_H
#define TARSIER_CORE_BACKEND_JOBS_ORIENT_H

#include <tarsier/orient.h>

/* A call of tsr_orient() that has passed its checks. */
typedef struct tsr_orient_job {
    const tsr_image *source, *destination;
    tsr_orientation orientation;
} tsr_orient_job;

#endif
