#include "neon/neon.h"

typedef simd_u8xn lanes;

TSR_INLINE lanes lesser(lanes a, lanes b, bool is_deep)
{
    return simd_min_or_max_u8xn(a, b, is_deep ? SIMD_U16 : SIMD_U8, false);
}

TSR_INLINE lanes greater(lanes a, lanes b, bool is_deep)
{
    return simd_min_or_max_u8xn(a, b, is_deep ? SIMD_U16 : SIMD_U8, true);
}

/* The barrier keeps gcc for x86 from reading the memory again for each comparison. */
TSR_INLINE lanes load(const void *from, bool is_deep)
{
    (void)is_deep;
    return simd_value_barrier_u8xn(simd_load_u8xn(from));
}

TSR_INLINE void store(void *to, lanes v, bool is_deep)
{
    (void)is_deep;
    simd_prefetch(to, 128); /* for a later column */
    simd_store_u8xn(to, v);
}

#include "core/scalar/filter/median_networks.h"

TSR_INLINE void median(const tsr_median_block *block, size_t bytes, size_t side, bool is_deep)
{
    if (bytes < SIMD_FULL_BYTES)
        (is_deep ? tsr_scalar_median.u16 : tsr_scalar_median.u8)[side == 5](block, bytes);
    else
        median_columns(block, bytes, SIMD_FULL_BYTES, side, is_deep);
}

static void median_3_u8(const tsr_median_block *block, size_t bytes)
{
    median(block, bytes, 3, false);
}

static void median_5_u8(const tsr_median_block *block, size_t bytes)
{
    median(block, bytes, 5, false);
}

static void median_3_u16(const tsr_median_block *block, size_t bytes)
{
    median(block, bytes, 3, true);
}

static void median_5_u16(const tsr_median_block *block, size_t bytes)
{
    median(block, bytes, 5, true);
}

const tsr_median_kernels NEON_GROUP(median) = {.u8 = {median_3_u8, median_5_u8},
                                               .u16 = {median_3_u16, median_5_u16}};
