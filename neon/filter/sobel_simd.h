/* Vector helpers of the Sobel kernels. */
#ifndef TARSIER_NEON_FILTER_SOBEL_SIMD_H
#define TARSIER_NEON_FILTER_SOBEL_SIMD_H

#include "neon/neon.h"

/* Loads a vector of bytes from each of a and b, and gives half of the lanes of a - b, wrapping.
 * With AVX2 that half is every other group of eight, which is quicker than widening in order;
 * simd_store_unordered_u16xn() restores the order. */
TSR_INLINE simd_u16xn simd_load_sub_unordered_u16xn(const uint8_t *a, const uint8_t *b, size_t half)
{
#ifdef __AVX2__
    const __m256i pairs = half ? _mm256_unpackhi_epi8(simd_x86_load(a), simd_x86_load(b))
                               : _mm256_unpacklo_epi8(simd_x86_load(a), simd_x86_load(b));
    return (simd_u16xn)_mm256_maddubs_epi16(pairs, _mm256_set1_epi16(1 - (1 << 8)));
#else
    return simd_sub_long_u8halves(simd_load_u8halves(a), simd_load_u8halves(b), half);
#endif
}

TSR_INLINE void simd_store_unordered_u16xn(uint16_t *to, const simd_u16xn halves[2])
{
    SIMD_FOR_EACH_HALF (half) {
#ifdef __AVX2__
        _mm256_storeu2_m128i((void *)(to + 8 * half + 16), (void *)(to + 8 * half),
                             (__m256i)halves[half]);
#else
        simd_store_u16xn(to + 8 * half, halves[half]);
#endif
    }
}

/* a + b * weight */
TSR_INLINE int32x4_t simd_add_weighted_s16x8(int16x8_t a, int16x8_t b, int16_t weight, size_t half)
{
#ifdef SIMD_X86
    const __m128i weights = _mm_unpacklo_epi16(_mm_set1_epi16(1), _mm_set1_epi16(weight));
    return (int32x4_t)_mm_madd_epi16(SIMD_X86_UNPACK(16, a, b, half), weights);
#else
    return SIMD_LONG_ACCUMULATE(vmlal, s16, simd_widen_s16x8(a, half), b, vdupq_n_s16(weight),
                                half);
#endif
}

/* a + b * weight, with the lanes taken as signed */
TSR_INLINE simd_s32xn simd_signed_add_weighted_u16xn(simd_u16xn a, simd_u16xn b, int16_t weight,
                                                     size_t half)
{
#ifdef __AVX2__
    const simd_s32xn zero = {0};
    return simd_signed_add_wide_u16xn(simd_signed_add_wide_u16xn(zero, b, half) * weight, a, half);
#else
    return simd_add_weighted_s16x8((int16x8_t)a, (int16x8_t)b, weight, half);
#endif
}

#endif
