/* The product in fixed point. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_MULTIPLY_H
#define TARSIER_NEON_SIMD_MULTIPLY_H

/* (a * b + 2^14) >> 15. The two must not both be -32768. */
TSR_INLINE int16x8_t simd_mul_q15_s16x8(int16x8_t a, int16x8_t b)
{
#if defined(SIMD_X86) && defined(__SSSE3__)
    return (int16x8_t)_mm_mulhrs_epi16((__m128i)a, (__m128i)b);
#elif defined(SIMD_X86)
    const __m128i high = _mm_mulhi_epi16((__m128i)a, (__m128i)b);
    const __m128i below = _mm_srli_epi16(_mm_mullo_epi16((__m128i)a, (__m128i)b), 14);
    return (int16x8_t)_mm_add_epi16(_mm_add_epi16(high, high),
                                    _mm_avg_epu16(below, _mm_setzero_si128()));
#else
    return vqrdmulhq_s16(a, b);
#endif
}

#endif
