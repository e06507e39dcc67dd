/* Vector helpers of the arithmetic, where SIMDe goes lane by lane. */
#ifndef TARSIER_NEON_ARITHMETIC_ARITHMETIC_SIMD_H
#define TARSIER_NEON_ARITHMETIC_ARITHMETIC_SIMD_H

#include "neon/neon.h"

/* An intrinsic on lanes of 8 bits or, if `is_deep`, of 16. */
#define SIMD_ON_LANES_U8X16(name, a, b, is_deep) \
    ((is_deep) ? (uint8x16_t)name##_u16((uint16x8_t)(a), (uint16x8_t)(b)) : name##_u8(a, b))

TSR_INLINE uint8x16_t simd_absolute_difference_u8x16(uint8x16_t a, uint8x16_t b, bool is_deep)
{
#ifdef SIMD_X86
    return SIMD_ON_LANES_U8X16(vqsubq, a, b, is_deep) | SIMD_ON_LANES_U8X16(vqsubq, b, a, is_deep);
#else
    return SIMD_ON_LANES_U8X16(vabdq, a, b, is_deep);
#endif
}

/* v << 7 */
TSR_INLINE uint16x8_t simd_widen_to_q7_u8x16(uint8x16_t v, size_t half)
{
#ifdef SIMD_X86
    return simd_widen_u8x16(v, half) << 7;
#else
    return simd_widen_to_q7_u8halves(v, half);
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
