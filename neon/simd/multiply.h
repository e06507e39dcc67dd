/* Products in fixed point. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_MULTIPLY_H
#define TARSIER_NEON_SIMD_MULTIPLY_H

/* (a * b + 2^14) >> 15. The two must not both be -32768. */
TSR_INLINE int16x8_t simd_mul_q15(int16x8_t a, int16x8_t b)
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

/* a_weight * (a - base) + b_weight * (b - base) for one half. The weights add up to 127 at most. */
TSR_INLINE int16x8_t simd_weigh_differences_u8(uint8x16_t a, uint8_t a_weight, uint8x16_t b,
                                               uint8_t b_weight, uint8x16_t base, size_t half)
{
#ifdef SIMD_X86
    return simd_sub_wide_u8(a, base, half) * vdupq_n_s16(a_weight) +
           simd_sub_wide_u8(b, base, half) * vdupq_n_s16(b_weight);
#else
    const uint8x16_t base_weight = vdupq_n_u8((uint8_t)(a_weight + b_weight));
    uint16x8_t sum = SIMD_LONG(vmull, u8, a, vdupq_n_u8(a_weight), half);
    sum = simd_mla_wide_u8(sum, b, b_weight, half);
    return vreinterpretq_s16_u16(SIMD_LONG_SUM(vmlsl, u8, sum, base, base_weight, half));
#endif
}

#endif
