/* The part of tsr_convert() that makes NV12, NV21 and I420. */
#ifndef TARSIER_CORE_OPS_COLOR_YUV_H
#define TARSIER_CORE_OPS_COLOR_YUV_H

#include <tarsier/context.h>
#include <tarsier/image.h>

/* For checked host images, of which the source is among TSR_CONVERT_SOURCES. */
tsr_status tsr_convert_to_yuv(tsr_context *context, const tsr_image *source,
                              const tsr_image *destination);

#endif
