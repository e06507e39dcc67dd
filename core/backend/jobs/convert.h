#ifndef TARSIER_CORE_BACKEND_JOBS_CONVERT_H
#define TARSIER_CORE_BACKEND_JOBS_CONVERT_H

#include <tarsier/convert.h>

#include "core/backend/kernels/convert.h"
#include "core/base/format.h"

/* The formats that convert to another, and those that they convert to. */
#define TSR_CONVERT_DESTINATIONS (TSR_FORMAT_BIT(TSR_GRAY8) | TSR_RGB_FORMATS)
#define TSR_CONVERT_SOURCES (TSR_CONVERT_DESTINATIONS | TSR_YUV_FORMATS)

/* A call of tsr_convert() that has passed its checks. If the two formats are the same, every plane
 * is copied and `conversion` is unset; kernels/convert.h has the arithmetic for the rest. */
typedef struct tsr_convert_job {
    const tsr_context *context;
    const tsr_image *source, *destination;
    tsr_conversion conversion;
} tsr_convert_job;

/* For a checked image among TSR_CONVERT_SOURCES and a format among TSR_CONVERT_DESTINATIONS. */
tsr_conversion tsr_plan_conversion(const tsr_image *source, tsr_format destination);

#endif
