#include "core/ops/color/equalize_levels.h"

#include "core/backend/device.h"
#include "core/base/check.h"

#include <math.h>

void tsr_tally_levels(tsr_level_tally *tally, const uint8_t *pixels, size_t count)
{
    const size_t ways = TSR_COUNT_OF(tally->counts);
    size_t x = 0;
    for (; x + ways <= count; x += ways) {
        TSR_UNROLL
        for (size_t way = 0; way < ways; way++)
            tally->counts[way][pixels[x + way]]++;
    }
    for (; x < count; x++)
        tally->counts[0][pixels[x]]++;
}

void tsr_add_tally(uint32_t *histogram, const tsr_level_tally *tally)
{
    for (size_t way = 0; way < TSR_COUNT_OF(tally->counts); way++)
        for (size_t level = 0; level < TSR_LEVELS; level++)
            histogram[level] += tally->counts[way][level];
}

void tsr_cumulate_levels(const uint32_t *histogram, uint32_t total, uint8_t *table)
{
    const float scale = UINT8_MAX / (float)total;
    uint32_t sum = 0;
    for (size_t level = 0; level < TSR_LEVELS; level++) {
        sum += histogram[level];
        table[level] = (uint8_t)lrintf((float)sum * scale);
    }
}

tsr_status tsr_check_equalized_images(tsr_context *context, const char *operation,
                                      const tsr_image *source, const tsr_image *destination)
{
    TSR_TRY(tsr_require_cpu(context, operation));
    TSR_TRY(tsr_check_image(context, "source", source, TSR_FORMAT_BIT(TSR_GRAY8)));
    TSR_TRY(tsr_check_companion(context, "destination", destination, TSR_FORMAT_BIT(TSR_GRAY8),
                                source));
    return tsr_check_same_or_disjoint(&context->error, "destination", destination, "the source",
                                      source);
}
