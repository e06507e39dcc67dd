#include "core/base/common.h"

typedef int32_t lanes;

TSR_INLINE lanes lesser(lanes a, lanes b, bool is_deep)
{
    (void)is_deep;
    return tsr_min(a, b);
}

TSR_INLINE lanes greater(lanes a, lanes b, bool is_deep)
{
    (void)is_deep;
    return tsr_max(a, b);
}

TSR_INLINE lanes load(const void *from, bool is_deep)
{
    return is_deep ? *(const uint16_t *)from : *(const uint8_t *)from;
}

TSR_INLINE void store(void *to, lanes v, bool is_deep)
{
    if (is_deep)
        *(uint16_t *)to = (uint16_t)v;
    else
        *(uint8_t *)to = (uint8_t)v;
}

#include "core/scalar/filter/median_networks.h"

/* Only loads and stores depend on the depth, so one copy of each network serves both. A pixel of
 * two bytes is always one sample. */
static void median_3(const tsr_median_block *block, size_t bytes)
{
    const bool is_deep = block->pixel_bytes == 2;
    median_columns(block, bytes, is_deep ? 2 : 1, 3, is_deep);
}

static void median_5(const tsr_median_block *block, size_t bytes)
{
    const bool is_deep = block->pixel_bytes == 2;
    median_columns(block, bytes, is_deep ? 2 : 1, 5, is_deep);
}

const tsr_median_kernels tsr_scalar_median = {.u8 = {median_3, median_5},
                                              .u16 = {median_3, median_5}};
