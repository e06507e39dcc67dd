#ifndef TARSIER_CORE_BACKEND_JOBS_YUV_H
#define TARSIER_CORE_BACKEND_JOBS_YUV_H

#include "core/backend/kernels/yuv.h"

/* A call of tsr_convert() that makes NV12, NV21 or I420, and has passed its checks. */
typedef struct tsr_yuv_job {
    const tsr_image *source, *destination;
    const tsr_yuv_mix *mixes; /* for Y, U and V; NULL where samples are only moved */
} tsr_yuv_job;

#endif
