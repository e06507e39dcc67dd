/* Eight floats as one value: a single register with AVX2, two elsewhere. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_EIGHT_FLOATS_H
#define TARSIER_NEON_SIMD_EIGHT_FLOATS_H

#if defined(SIMD_X86) && defined(__AVX2__)

typedef __m256 simd_f32x8;

TSR_INLINE simd_f32x8 simd_dup_f32x8(float value)
{
    return _mm256_set1_ps(value);
}

TSR_INLINE simd_f32x8 simd_dup_of_four_f32x8(const float *floats, size_t index)
{
    return _mm256_set1_ps(floats[index]);
}

TSR_INLINE simd_f32x8 simd_load_u8_as_f32x8(const uint8_t *bytes)
{
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes)));
}

TSR_INLINE void simd_store_bits_f32x8(uint32_t *bits, simd_f32x8 v)
{
    _mm256_storeu_si256((void *)bits, _mm256_castps_si256(v));
}

TSR_INLINE simd_f32x8 simd_add_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    return a + b;
}

TSR_INLINE simd_f32x8 simd_sub_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    return a - b;
}

TSR_INLINE simd_f32x8 simd_mul_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    return a * b;
}

TSR_INLINE simd_f32x8 simd_min_positive_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    return (__m256)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

TSR_INLINE simd_f32x8 simd_replace_bits_f32x8(simd_f32x8 v, uint32_t mask, uint32_t bits)
{
    return (__m256)(((__m256i)v & _mm256_set1_epi32((int)~mask)) | _mm256_set1_epi32((int)bits));
}

#else

typedef struct simd_f32x8 {
    float32x4_t low, high;
} simd_f32x8;

TSR_INLINE simd_f32x8 simd_dup_f32x8(float value)
{
    return (simd_f32x8){vdupq_n_f32(value), vdupq_n_f32(value)};
}

/* floats[index], for a constant index. It may read the whole four that the index lies in, so that
 * one load serves several calls. */
TSR_INLINE simd_f32x8 simd_dup_of_four_f32x8(const float *floats, size_t index)
{
#ifdef SIMD_ARMV7
    /* There gcc picks a lane with a table look-up. */
    const float32x4_t lanes = vld1q_dup_f32(floats + index);
    return (simd_f32x8){lanes, lanes};
#else
    const float32x4_t four = vld1q_f32(floats + index / 4 * 4);
    return simd_dup_f32x8(four[index % 4]);
#endif
}

TSR_INLINE simd_f32x8 simd_load_u8_as_f32x8(const uint8_t *bytes)
{
#ifdef SIMD_X86
    const __m128i zero = _mm_setzero_si128();
    const __m128i words = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)bytes), zero);
    return (simd_f32x8){_mm_cvtepi32_ps(_mm_unpacklo_epi16(words, zero)),
                        _mm_cvtepi32_ps(_mm_unpackhi_epi16(words, zero))};
#else
    const uint16x8_t words = vmovl_u8(vld1_u8(bytes));
    return (simd_f32x8){vcvtq_f32_u32(vmovl_u16(vget_low_u16(words))),
                        vcvtq_f32_u32(vmovl_u16(vget_high_u16(words)))};
#endif
}

TSR_INLINE void simd_store_bits_f32x8(uint32_t *bits, simd_f32x8 v)
{
    vst1q_u32(bits, vreinterpretq_u32_f32(v.low));
    vst1q_u32(bits + 4, vreinterpretq_u32_f32(v.high));
}

TSR_INLINE simd_f32x8 simd_add_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    return (simd_f32x8){vaddq_f32(a.low, b.low), vaddq_f32(a.high, b.high)};
}

TSR_INLINE simd_f32x8 simd_sub_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    return (simd_f32x8){vsubq_f32(a.low, b.low), vsubq_f32(a.high, b.high)};
}

TSR_INLINE simd_f32x8 simd_mul_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    return (simd_f32x8){vmulq_f32(a.low, b.low), vmulq_f32(a.high, b.high)};
}

/* For normal numbers above 0, on which every kind of minimum agrees. */
TSR_INLINE simd_f32x8 simd_min_positive_f32x8(simd_f32x8 a, simd_f32x8 b)
{
#ifdef SIMD_X86
    return (simd_f32x8){_mm_min_ps(a.low, b.low), _mm_min_ps(a.high, b.high)};
#else
    return (simd_f32x8){vminq_f32(a.low, b.low), vminq_f32(a.high, b.high)};
#endif
}

/* In each lane, the bits of `mask` become `bits`, which has no others. */
TSR_INLINE simd_f32x8 simd_replace_bits_f32x8(simd_f32x8 v, uint32_t mask, uint32_t bits)
{
#ifdef SIMD_X86
    return (simd_f32x8){(float32x4_t)(((uint32x4_t)v.low & ~mask) | bits),
                        (float32x4_t)(((uint32x4_t)v.high & ~mask) | bits)};
#else
    const float32x4_t inserted = vreinterpretq_f32_u32(vdupq_n_u32(bits));
    return (simd_f32x8){vbslq_f32(vdupq_n_u32(mask), inserted, v.low),
                        vbslq_f32(vdupq_n_u32(mask), inserted, v.high)};
#endif
}

#endif

/* sum + a * b, rounded after the product too. */
TSR_INLINE simd_f32x8 simd_add_product_f32x8(simd_f32x8 sum, simd_f32x8 a, simd_f32x8 b)
{
#ifdef SIMD_ARMV7
    return (simd_f32x8){vmlaq_f32(sum.low, a.low, b.low), vmlaq_f32(sum.high, a.high, b.high)};
#else
    return simd_add_f32x8(sum, simd_mul_f32x8(a, b));
#endif
}

#endif
