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

static void median_3_u8(const tsr_median_block *block, size_t bytes)
{
    median_columns(block, bytes, 1, 3, false);
}

static void median_5_u8(const tsr_median_block *block, size_t bytes)
{
    median_columns(block, bytes, 1, 5, false);
}

static void median_3_u16(const tsr_median_block *block, size_t bytes)
{
    median_columns(block, bytes, 2, 3, true);
}

static void median_5_u16(const tsr_median_block *block, size_t bytes)
{
    median_columns(block, bytes, 2, 5, true);
}

const tsr_median_kernels tsr_scalar_median = {.u8 = {median_3_u8, median_5_u8},
                                              .u16 = {median_3_u16, median_5_u16}};
