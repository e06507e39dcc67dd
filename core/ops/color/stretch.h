/* What stretching and the choice of its range share. */
#ifndef TARSIER_CORE_OPS_COLOR_STRETCH_H
#define TARSIER_CORE_OPS_COLOR_STRETCH_H

#include "core/backend/kernels/stretch.h"
#include "core/base/format.h"

#include <tarsier/stretch.h>

#define TSR_STRETCH_SOURCES (~(TSR_RGB_FORMATS | TSR_YUV_FORMATS))

static inline double tsr_span_of(tsr_value_range range)
{
    return range.high - range.low;
}

static inline void tsr_widen_range(tsr_value_range *range, double value)
{
    range->low = value < range->low ? value : range->low;
    range->high = value > range->high ? value : range->high;
}

/* A pixel of any format of one channel. */
double tsr_value_in_row(const void *row, tsr_format format, int32_t x);

/* What a picture's readings span. */
typedef struct tsr_readings {
    tsr_value_range range; /* without hot or dead pixels; it falls if there is no reading */
    bool has_zeros;
    bool has_holes; /* patches of zeros */
} tsr_readings;

tsr_readings tsr_survey_readings(const tsr_stretch_kernels *kernels, const tsr_image *channels,
                                 size_t count);

#endif
