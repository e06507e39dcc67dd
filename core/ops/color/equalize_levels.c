#include "core/ops/color/equalize_levels.h"

#include "core/base/check.h"

#include <math.h>

void tsr_cumulate_levels(const uint32_t *histogram, uint32_t total, uint8_t *table)
{
    const float scale = UINT8_MAX / (float)total;
    uint32_t sum = 0;
    for (size_t level = 0; level < TSR_LEVELS; level++) {
        sum += histogram[level];
        table[level] = (uint8_t)lrintf((float)sum * scale);
    }
}

tsr_status tsr_check_equalized_images(tsr_context *context, const tsr_image *source,
                                      const tsr_image *destination)
{
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_companion(context, "destination", destination, TSR_FORMAT_BIT(TSR_GRAY8),
                                source));
    return tsr_check_same_or_disjoint(&context->error, "destination", destination, "the source",
                                      source);
}
