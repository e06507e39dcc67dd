#include "core/backend/kernels/blur_whole.h"
#include "core/base/common.h"

static void vertical(const uint8_t *const *rows, const tsr_whole_taps *taps, uint16_t *sums,
                     size_t count)
{
    for (size_t x = 0; x < count; x++) {
        uint32_t sum = 0;
        for (size_t t = 0; t < taps->count; t++)
            sum += (uint32_t)taps->weights[t] * rows[t][x];
        sums[x] = (uint16_t)sum;
    }
}

static void horizontal(const uint16_t *sums, size_t channels, const tsr_whole_taps *taps,
                       const tsr_whole_rounding *rounding, uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        uint32_t sum = rounding->start;
        for (size_t t = 0; t < taps->count; t++)
            sum += (uint32_t)taps->weights[t] * sums[x + t * channels];
        const int32_t positive = tsr_max((uint16_t)sum - rounding->zero, 0);
        result[x] = (uint8_t)tsr_min(positive >> rounding->shift, UINT8_MAX);
    }
}

const tsr_blur_whole_kernels tsr_scalar_blur_whole = {vertical, horizontal};
