/* The CPU drivers of the blurs, and what they share. */
#ifndef TARSIER_CORE_OPS_FILTER_BLUR_DRIVERS_H
#define TARSIER_CORE_OPS_FILTER_BLUR_DRIVERS_H

#include "core/backend/jobs/blur.h"
#include "core/backend/kernels.h"
#include "core/base/border.h"
#include "core/base/context.h"
#include "core/base/format.h"
#include "core/base/stripes.h"

/* The square boxes and the fixed Gaussians, of sides 3, 5 and 7. */
tsr_status tsr_run_small_blur(tsr_context *context, const tsr_blur_job *job);

/* A box of any size. */
tsr_status tsr_run_box_blur(tsr_context *context, const tsr_blur_job *job);

/* The same, and `next` gets each row of the destination while it is in the cache. */
typedef void (*tsr_row_stage)(const void *argument, int32_t y);
tsr_status tsr_run_box_blur_then(tsr_context *context, const tsr_blur_job *job, tsr_row_stage next,
                                 const void *argument);

/* The other Gaussians, and the caller's weights. */
tsr_status tsr_run_tiled_blur(tsr_context *context, const tsr_blur_job *job);

/* The caller's separable weights: in 16 bits if they are small and whole, or else as above. */
tsr_status tsr_run_separable_blur(tsr_context *context, const tsr_blur_job *job);

/* Any filter of TSR_GRAY16. */
tsr_status tsr_run_deep_blur(tsr_context *context, const tsr_deep_blur_job *job);

/* Copies the columns of the job's window from a source row, and width / 2 more on each side. Those
 * outside the image come from the border. */
void tsr_extend_box_row(const tsr_blur_job *job, const uint8_t *row, uint8_t *extended);

/* Where the pixel (x, y) of a job's source or destination is. */
static inline uint8_t *tsr_blur_pixel(const tsr_blur_job *job, const tsr_image *image, int32_t x,
                                      int32_t y)
{
    return (uint8_t *)tsr_row(tsr_iterate(image), y) + x * job->channels;
}

/* Follows the writing of the columns from x0 to x1 of row y, while they are in the cache. */
static inline void tsr_restore_alpha(const tsr_blur_job *job, int32_t x0, int32_t x1, int32_t y)
{
    if (job->keep_alpha)
        job->context->kernels->blur->copy_alpha(tsr_blur_pixel(job, job->source, x0, y),
                                                tsr_blur_pixel(job, job->destination, x0, y),
                                                (size_t)(x1 - x0));
}

#endif
