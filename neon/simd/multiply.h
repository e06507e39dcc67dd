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

/* pixels[i] * (128 - weight) + pixels[i + 1] * weight for eight i. The weight is 128 at most. */
TSR_INLINE int16x8_t simd_blend_neighbours_u8(const uint8_t *pixels, uint8_t weight)
{
#ifdef SIMD_X86
    const uint8x16_t left = (uint8x16_t)_mm_loadl_epi64((const void *)pixels);
    const uint8x16_t right = (uint8x16_t)_mm_loadl_epi64((const void *)(pixels + 1));
#ifdef __SSSE3__
    /* Signed bytes reach -128 but not 128, so the weights are negated. */
    const __m128i weights =
        _mm_unpacklo_epi8(_mm_set1_epi8((char)(weight - 128)), _mm_set1_epi8((char)-weight));
    return -(int16x8_t)_mm_maddubs_epi16(SIMD_UNPACK(8, left, right, 0), weights);
#else
    return (int16x8_t)simd_mla_wide_u8(
        simd_widen_u8(left, 0) * vdupq_n_u16((uint16_t)(128 - weight)), right, weight, 0);
#endif
#else
    const uint16x8_t left = vmull_u8(vld1_u8(pixels), vdup_n_u8((uint8_t)(128 - weight)));
    return vreinterpretq_s16_u16(vmlal_u8(left, vld1_u8(pixels + 1), vdup_n_u8(weight)));
#endif
}

#endif
