/* The driver of operations in which each sample of the result depends only on the samples in the
 * same place of the sources. */
#ifndef TARSIER_CORE_BASE_POINTWISE_H
#define TARSIER_CORE_BASE_POINTWISE_H

#include <tarsier/context.h>
#include <tarsier/image.h>

#define TSR_MOST_POINTWISE_SOURCES 3

/* Writes `count` samples of the destination, which may span several rows. The destination may be
 * one of the sources, so a vector kernel must not end with a step that overlaps the one before. */
typedef void (*tsr_pointwise_kernel)(const void *const *sources, void *destination, size_t count,
                                     const void *constants);

/* The images are checked and of one size. Each source has the destination's planes. */
typedef struct tsr_pointwise_job {
    tsr_pointwise_kernel kernel;
    const void *constants;                                /* for the kernel */
    const tsr_image *sources[TSR_MOST_POINTWISE_SOURCES]; /* the unused ones are NULL */
    const tsr_image *destination;
    int32_t pixel_cost; /* as for tsr_plan_stripes() */
} tsr_pointwise_job;

tsr_status tsr_run_pointwise(tsr_context *context, const tsr_pointwise_job *job);

#endif
