/* Vector helpers of the arithmetic, where SIMDe goes lane by lane. */
#ifndef TARSIER_NEON_ARITHMETIC_ARITHMETIC_SIMD_H
#define TARSIER_NEON_ARITHMETIC_ARITHMETIC_SIMD_H

#include "neon/neon.h"

TSR_INLINE simd_u8xn simd_absolute_difference_u8xn(simd_u8xn a, simd_u8xn b, bool is_deep)
{
#ifdef SIMD_X86
    return simd_saturating_add_or_sub_u8xn(a, b, is_deep, true) |
           simd_saturating_add_or_sub_u8xn(b, a, is_deep, true);
#else
    return SIMD_ON_LANES_U8XN(vabdq, none, a, b, is_deep);
#endif
}

/* Two vectors as one, held to 0 .. 65,535. No lane is within 2^15 of INT32_MIN. */
TSR_INLINE uint16x8_t simd_narrow_saturate_s32x4(int32x4_t low, int32x4_t high)
{
#ifdef SIMD_X86
    return (uint16x8_t)_mm_packs_epi32((__m128i)(low - 0x8000), (__m128i)(high - 0x8000)) ^ 0x8000;
#else
    return vcombine_u16(vqmovun_s32(low), vqmovun_s32(high));
#endif
}

#endif
