/* Sixteen 16-bit values, multiplied by even and odd lanes. Arm splits them while loading; x86 does
 * better to leave them in order and pair them up for its multiply-add. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_PARITY_H
#define TARSIER_NEON_SIMD_PARITY_H

typedef struct simd_s16_by_parity {
    int16x8_t opaque[2];
} simd_s16_by_parity;

TSR_INLINE simd_s16_by_parity simd_load_by_parity(const int16_t *values)
{
#ifdef SIMD_X86
    return (simd_s16_by_parity){{vld1q_s16(values), vld1q_s16(values + 8)}};
#else
    const int16x8x2_t split = vld2q_s16(values);
    return (simd_s16_by_parity){{split.val[0], split.val[1]}};
#endif
}

#ifdef SIMD_X86
/* The even or the odd lanes of a and b, alternating. */
TSR_INLINE __m128i simd_x86_transpose_s16(int16x8_t a, int16x8_t b, size_t parity)
{
    const __m128i low = parity ? _mm_srli_epi32((__m128i)a, 16) : (__m128i)a;
    const __m128i high = parity ? (__m128i)b : _mm_slli_epi32((__m128i)b, 16);
#ifdef __SSE4_1__
    return _mm_blend_epi16(low, high, 0xAA);
#else
    const __m128i low_lanes = _mm_set1_epi32(0xFFFF);
    return parity ? low | (high & ~low_lanes) : (low & low_lanes) | high;
#endif
}
#endif

/* sum + a * b - c * d, for one half of the values of one parity. `d` must not hold -32,768. */
TSR_INLINE int32x4_t simd_mla_mls_by_parity(int32x4_t sum, simd_s16_by_parity a,
                                            simd_s16_by_parity b, simd_s16_by_parity c,
                                            simd_s16_by_parity d, size_t parity, size_t half)
{
#ifdef SIMD_X86
    const __m128i left = simd_x86_transpose_s16(a.opaque[half], c.opaque[half], parity);
    const __m128i right = simd_x86_transpose_s16(b.opaque[half], d.opaque[half], parity);
    const __m128i signs = _mm_set_epi16(-1, 1, -1, 1, -1, 1, -1, 1);
#ifdef __SSSE3__
    return sum + (int32x4_t)_mm_madd_epi16(left, _mm_sign_epi16(right, signs));
#else
    return sum + (int32x4_t)_mm_madd_epi16(left, _mm_mullo_epi16(right, signs));
#endif
#else
    sum = SIMD_LONG_SUM(vmlal, s16, sum, a.opaque[parity], b.opaque[parity], half);
    return SIMD_LONG_SUM(vmlsl, s16, sum, c.opaque[parity], d.opaque[parity], half);
#endif
}

/* Stores eight floats, given as those of the even and of the odd places. */
TSR_INLINE void simd_store_by_parity(float *values, float32x4_t even, float32x4_t odd)
{
#ifdef SIMD_X86
    _mm_storeu_ps(values, _mm_unpacklo_ps(even, odd));
    _mm_storeu_ps(values + 4, _mm_unpackhi_ps(even, odd));
#else
    vst2q_f32(values, ((float32x4x2_t){{even, odd}}));
#endif
}

#endif
