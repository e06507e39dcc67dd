#ifndef TARSIER_CORE_BACKEND_JOBS_CHANNELS_H
#define TARSIER_CORE_BACKEND_JOBS_CHANNELS_H

#include <tarsier/image.h>

/* The copy of one channel out of a colour image or into it, which has passed its checks. */
typedef struct tsr_channel_job {
    const tsr_image *color, *gray;
    int32_t plane, offset, step; /* as in tsr_channel_place */
    bool inserts;
} tsr_channel_job;

#endif
