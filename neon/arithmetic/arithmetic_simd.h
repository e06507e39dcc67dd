/* Vector helpers of the arithmetic, where SIMDe goes lane by lane. */
#ifndef TARSIER_NEON_ARITHMETIC_ARITHMETIC_SIMD_H
#define TARSIER_NEON_ARITHMETIC_ARITHMETIC_SIMD_H

#include "neon/neon.h"

/* An instruction, by its name on each CPU, on lanes of 8 bits or, if `is_deep`, of 16. */
#ifdef SIMD_X86
#define SIMD_ON_LANES_U8XN(neon, x86, a, b, is_deep)                                         \
    (simd_u8xn)((is_deep) ? SIMD_X86_MM(x86##_epu16)((simd_x86_full)(a), (simd_x86_full)(b)) \
                          : SIMD_X86_MM(x86##_epu8)((simd_x86_full)(a), (simd_x86_full)(b)))
#else
#define SIMD_ON_LANES_U8XN(neon, x86, a, b, is_deep)                     \
    ((is_deep) ? (simd_u8xn)neon##_u16((uint16x8_t)(a), (uint16x8_t)(b)) \
               : (simd_u8xn)neon##_u8((uint8x16_t)(a), (uint8x16_t)(b)))
#endif

TSR_INLINE simd_u8xn simd_saturating_add_or_sub_u8xn(simd_u8xn a, simd_u8xn b, bool is_deep,
                                                     bool subtracts)
{
    return subtracts ? SIMD_ON_LANES_U8XN(vqsubq, subs, a, b, is_deep)
                     : SIMD_ON_LANES_U8XN(vqaddq, adds, a, b, is_deep);
}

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
