#ifndef TARSIER_CORE_BACKEND_JOBS_RESIZE_H
#define TARSIER_CORE_BACKEND_JOBS_RESIZE_H

#include <tarsier/resize.h>

/* A call of tsr_resize() that has passed its checks. kernels/resize.h has the arithmetic for 8
 * bits; 16 get the exact mean, rounded half up. */
typedef struct tsr_resize_job {
    const tsr_image *source, *destination;
    tsr_resize_method method;
} tsr_resize_job;

#endif
