#include "core/backend/kernels/statistics.h"
#include "core/base/common.h"

TSR_INLINE void sum_levels(const void *levels, bool is_deep, const uint8_t *mask, size_t count,
                           tsr_level_sums *sums)
{
    tsr_level_sums own = *sums;
    for (size_t x = 0; x < count; x++) {
        if (mask && mask[x] == 0)
            continue;
        const uint64_t level =
            is_deep ? ((const uint16_t *)levels)[x] : ((const uint8_t *)levels)[x];
        own.pixels++;
        own.levels += level;
        own.squares += level * level;
    }
    *sums = own;
}

static void sum_u8(const void *levels, const uint8_t *mask, size_t count, void *sums)
{
    sum_levels(levels, false, mask, count, sums);
}

static void sum_u16(const void *levels, const uint8_t *mask, size_t count, void *sums)
{
    sum_levels(levels, true, mask, count, sums);
}

static void integrate(const uint8_t *pixels, const uint32_t *above, uint32_t *sums, size_t count)
{
    uint32_t left = 0;
    for (size_t x = 0; x < count; x++) {
        left += pixels[x];
        sums[x] = above[x] + left;
    }
}

const tsr_statistics_kernels tsr_scalar_statistics = {
    .sum_u8 = sum_u8, .sum_u16 = sum_u16, .integrate = integrate};
