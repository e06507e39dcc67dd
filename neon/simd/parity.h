/* 16-bit values that are multiplied by even and odd lanes, in vectors of full width. Arm splits
 * them while loading; x86 does better to leave them in order and pair them up for its multiply-add.
 * Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_PARITY_H
#define TARSIER_NEON_SIMD_PARITY_H

/* The vectors of 32-bit lanes that eight values fill: one with AVX2, otherwise two. */
#define SIMD_PARTS_OF_8 (8 / SIMD_LANES_32)
#define SIMD_FOR_EACH_PART_OF_8(part)               \
    TSR_UNROLL                                      \
    for (size_t part = 0; (part) < SIMD_PARTS_OF_8; \
         (part)++) /* NOLINT(bugprone-macro-parentheses) */

/* Sixteen values. */
typedef struct simd_s16_by_parity {
#ifdef SIMD_X86
    simd_x86_full parts[SIMD_PARTS_OF_8];
#else
    int16x8x2_t split;
#endif
} simd_s16_by_parity;

TSR_INLINE simd_s16_by_parity simd_load_by_parity(const int16_t *values)
{
    simd_s16_by_parity loaded;
#ifdef SIMD_X86
    SIMD_FOR_EACH_PART_OF_8 (part)
        loaded.parts[part] = simd_x86_load(values + part * SIMD_LANES_16);
#else
    loaded.split = vld2q_s16(values);
#endif
    return loaded;
}

#ifdef SIMD_X86
/* The even or the odd lanes of a and b, alternating. */
TSR_INLINE simd_x86_full simd_x86_transpose_s16(simd_x86_full a, simd_x86_full b, size_t parity)
{
    const simd_x86_full low = parity ? SIMD_MM(srli_epi32)(a, 16) : a;
    const simd_x86_full high = parity ? b : SIMD_MM(slli_epi32)(b, 16);
#ifdef __AVX2__
    return _mm256_blend_epi16(low, high, 0xAA);
#else
    const __m128i low_lanes = _mm_set1_epi32(0xFFFF);
    return parity ? low | (high & ~low_lanes) : (low & low_lanes) | high;
#endif
}
#endif

/* sum + a * b - c * d, for one part of the eight values of a parity. `d` must not hold -32,768. */
TSR_INLINE simd_s32s simd_mla_mls_by_parity(simd_s32s sum, simd_s16_by_parity a,
                                            simd_s16_by_parity b, simd_s16_by_parity c,
                                            simd_s16_by_parity d, size_t parity, size_t part)
{
#ifdef SIMD_X86
    const simd_x86_full left = simd_x86_transpose_s16(a.parts[part], c.parts[part], parity);
    const simd_x86_full right = simd_x86_transpose_s16(b.parts[part], d.parts[part], parity);
    const simd_x86_full plus_minus = SIMD_MM(set1_epi32)(1 - (1 << 16));
    return sum + (simd_s32s)SIMD_MM(madd_epi16)(left, SIMD_MM(mullo_epi16)(right, plus_minus));
#else
    sum = SIMD_LONG_SUM(vmlal, s16, sum, a.split.val[parity], b.split.val[parity], part);
    return SIMD_LONG_SUM(vmlsl, s16, sum, c.split.val[parity], d.split.val[parity], part);
#endif
}

/* Stores two vectors of floats, given as those of the even and of the odd places. */
TSR_INLINE void simd_store_by_parity(float *values, simd_f32s even, simd_f32s odd)
{
#if defined(__AVX2__)
    const __m256 low = _mm256_unpacklo_ps(even, odd);
    const __m256 high = _mm256_unpackhi_ps(even, odd);
    _mm256_storeu_ps(values, _mm256_permute2f128_ps(low, high, 0x20));
    _mm256_storeu_ps(values + 8, _mm256_permute2f128_ps(low, high, 0x31));
#elif defined(SIMD_X86)
    _mm_storeu_ps(values, _mm_unpacklo_ps(even, odd));
    _mm_storeu_ps(values + 4, _mm_unpackhi_ps(even, odd));
#else
    vst2q_f32(values, ((float32x4x2_t){{even, odd}}));
#endif
}

/* One part of eight values, widened. */
TSR_INLINE simd_s32s simd_load_wide_s16(const int16_t *values, size_t part)
{
#ifdef __AVX2__
    (void)part;
    return (simd_s32s)_mm256_cvtepi16_epi32((__m128i)vld1q_s16(values));
#else
    return simd_widen_s16(vld1q_s16(values), part);
#endif
}

#endif
