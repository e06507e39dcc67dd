#ifndef TARSIER_CORE_BACKEND_JOBS_STATISTICS_H
#define TARSIER_CORE_BACKEND_JOBS_STATISTICS_H

#include <tarsier/statistics.h>

/* The levels to measure. The images have passed their checks. */
typedef struct tsr_samples {
    const tsr_image *source;
    const tsr_image *mask; /* or NULL */
    tsr_statistics_channel channel;
} tsr_samples;

static inline int32_t tsr_levels_of(const tsr_image *source)
{
    return source->format == TSR_GRAY16 ? UINT16_MAX + 1 : UINT8_MAX + 1;
}

typedef struct tsr_histogram_job {
    tsr_samples samples;
    uint32_t *counts; /* for every level */
} tsr_histogram_job;

#endif
