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

/* Copies the pixels of three bytes whose mask is not 0, in up to four groups of sixteen. Where one
 * lookup spreads the mask over a vector of them, that is quicker than to part their channels. */
TSR_INLINE void simd_copy_triples(const uint8_t *from, const uint8_t *mask, uint8_t *to,
                                  size_t groups)
{
#if defined(SIMD_AARCH64) || defined(__SSSE3__)
    static const uint8x16_t owners[3] = {
        {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5},
        {5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10},
        {10, 11, 11, 11, 12, 12, 12, 13, 13, 13, 14, 14, 14, 15, 15, 15}};
    uint8x16_t results[3 * 4];
    TSR_UNROLL
    for (size_t i = 0; i < 3 * groups; i++) {
        const uint8x16_t is_zero = vceqq_u8(vld1q_u8(mask + i / 3 * 16), vdupq_n_u8(0));
        const uint8x16_t keep = vqtbl1q_u8(is_zero, owners[i % 3]);
        results[i] = vbslq_u8(keep, vld1q_u8(to + 16 * i), vld1q_u8(from + 16 * i));
    }
    TSR_UNROLL
    for (size_t i = 0; i < 3 * groups; i++)
        vst1q_u8(to + 16 * i, results[i]);
#else
    for (size_t x = 0; x < 16 * groups; x += 16) {
        const uint8x16_t keep = vceqq_u8(vld1q_u8(mask + x), vdupq_n_u8(0));
        const uint8x16x3_t old = simd_load3_u8x16(to + 3 * x);
        const uint8x16x3_t fresh = simd_load3_u8x16(from + 3 * x);
        simd_store3_u8x16(to + 3 * x, vbslq_u8(keep, old.val[0], fresh.val[0]),
                          vbslq_u8(keep, old.val[1], fresh.val[1]),
                          vbslq_u8(keep, old.val[2], fresh.val[2]));
    }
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
