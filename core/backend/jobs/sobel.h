#ifndef TARSIER_CORE_BACKEND_JOBS_SOBEL_H
#define TARSIER_CORE_BACKEND_JOBS_SOBEL_H

#include <tarsier/sobel.h>

/* A call of tsr_sobel() that has passed its checks. */
typedef struct tsr_sobel_job {
    const tsr_context *context;
    const tsr_image *source, *dx, *dy;
    tsr_sobel_params params;
    tsr_window window; /* the pixels to write */
} tsr_sobel_job;

#endif
