#ifndef TARSIER_CORE_BACKEND_JOBS_RANGE_H
#define TARSIER_CORE_BACKEND_JOBS_RANGE_H

#include <tarsier/range.h>

/* A range that has passed its checks, or a threshold as one; kernels/range.h has the arithmetic. A
 * TSR_GRAY8 destination may be the source. */
typedef struct tsr_range_job {
    const tsr_image *source, *mask, *destination;
    tsr_channels channels;
    int32_t low[3], extent[3]; /* as in tsr_bounds, but a range may reach past the greatest level */
} tsr_range_job;

#endif
