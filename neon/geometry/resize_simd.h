/* Vector helpers of resizing, which fetch by index. */
#ifndef TARSIER_NEON_GEOMETRY_RESIZE_SIMD_H
#define TARSIER_NEON_GEOMETRY_RESIZE_SIMD_H

#include "neon/neon.h"

/* Lane i is bytes[indices[i]], of 32 bytes. */
TSR_INLINE uint8x16_t simd_pick_from_32_u8x16(const uint8_t *bytes, uint8x16_t indices)
{
    const uint8x16_t low = vld1q_u8(bytes), high = vld1q_u8(bytes + 16);
#ifdef SIMD_ARMV7
    const uint8x8x4_t table = {
        {vget_low_u8(low), vget_high_u8(low), vget_low_u8(high), vget_high_u8(high)}};
    return vcombine_u8(vtbl4_u8(table, vget_low_u8(indices)),
                       vtbl4_u8(table, vget_high_u8(indices)));
#else
    const uint8x16x2_t table = {{low, high}};
    return vqtbl2q_u8(table, indices);
#endif
}

TSR_INLINE int32_t simd_pair_at(const uint16_t *values, uint32_t index)
{
    int32_t pair = 0;
    __builtin_memcpy(&pair, values + index, sizeof pair);
    return pair;
}

TSR_INLINE int32x4_t simd_gather_pairs_s32x4(const uint16_t *values, const uint32_t *indices)
{
    return (int32x4_t){simd_pair_at(values, indices[0]), simd_pair_at(values, indices[1]),
                       simd_pair_at(values, indices[2]), simd_pair_at(values, indices[3])};
}

/* Lane i is values[indices[i]] * left[i] + values[indices[i] + 1] * right[i]. The values are below
 * 2^15, and the sum below 2^31. */
TSR_INLINE simd_s32xn simd_gather_lerp_s32xn(const uint16_t *values, const uint32_t *indices,
                                             const uint16_t *left, const uint16_t *right)
{
#if defined(__AVX2__)
    const __m256i pairs = _mm256_set_m128i((__m128i)simd_gather_pairs_s32x4(values, indices + 4),
                                           (__m128i)simd_gather_pairs_s32x4(values, indices));
    const __m256i weights = _mm256_cvtepu16_epi32((__m128i)vld1q_u16(left)) |
                            _mm256_slli_epi32(_mm256_cvtepu16_epi32((__m128i)vld1q_u16(right)), 16);
#elif defined(SIMD_X86)
    const __m128i pairs = (__m128i)simd_gather_pairs_s32x4(values, indices);
    const __m128i weights = _mm_unpacklo_epi16(_mm_loadl_epi64((const void *)left),
                                               _mm_loadl_epi64((const void *)right));
#endif
#ifdef SIMD_X86
    /* The multiply-add is signed, so it gets 2^15 less of each weight and then the rest. */
    const simd_x86_full lowest = SIMD_X86_MM(set1_epi16)(INT16_MIN);
    return (simd_s32xn)SIMD_X86_MM(sub_epi32)(SIMD_X86_MM(madd_epi16)(pairs, weights ^ lowest),
                                              SIMD_X86_MM(madd_epi16)(pairs, lowest));
#else
    const uint32x4_t pairs = vreinterpretq_u32_s32(simd_gather_pairs_s32x4(values, indices));
    const uint32x4_t first = vmull_u16(vmovn_u32(pairs), vld1_u16(left));
    return vreinterpretq_s32_u32(vmlal_u16(first, vshrn_n_u32(pairs, 16), vld1_u16(right)));
#endif
}

#endif
