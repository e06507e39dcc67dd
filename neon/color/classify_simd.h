/* Vector helpers of the classifier: eight floats as one value, which is a single register with AVX2
 * and two elsewhere. */
#ifndef TARSIER_NEON_COLOR_CLASSIFY_SIMD_H
#define TARSIER_NEON_COLOR_CLASSIFY_SIMD_H

#include "neon/neon.h"

typedef struct simd_f32x8 {
    simd_f32xn parts[SIMD_PARTS_OF_8];
} simd_f32x8;

TSR_INLINE simd_f32x8 simd_dup_parts_f32x8(simd_f32xn lanes)
{
    simd_f32x8 v;
    SIMD_FOR_EACH_PART_OF_8 (part)
        v.parts[part] = lanes;
    return v;
}

TSR_INLINE simd_f32x8 simd_dup_f32x8(float value)
{
    return simd_dup_parts_f32x8(simd_dup_f32xn(value));
}

/* floats[index], for a constant index. It may read the whole four that the index lies in, so that
 * one load serves several calls. */
TSR_INLINE simd_f32x8 simd_load_dup_lane_f32x8(const float *floats, size_t index)
{
#if defined(__AVX2__)
    return simd_dup_f32x8(floats[index]);
#elif defined(SIMD_ARMV7)
    /* There gcc picks a lane with a table look-up. */
    return simd_dup_parts_f32x8(vld1q_dup_f32(floats + index));
#else
    const float32x4_t four = vld1q_f32(floats + index / 4 * 4);
    return simd_dup_f32x8(four[index % 4]);
#endif
}

TSR_INLINE simd_f32x8 simd_load_u8_as_f32x8(const uint8_t *bytes)
{
#if defined(__AVX2__)
    return (simd_f32x8){
        {_mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes)))}};
#elif defined(SIMD_X86)
    const __m128i zero = _mm_setzero_si128();
    const __m128i words = _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)bytes), zero);
    return (simd_f32x8){{_mm_cvtepi32_ps(_mm_unpacklo_epi16(words, zero)),
                         _mm_cvtepi32_ps(_mm_unpackhi_epi16(words, zero))}};
#else
    const uint16x8_t words = vmovl_u8(vld1_u8(bytes));
    return (simd_f32x8){{vcvtq_f32_u32(vmovl_u16(vget_low_u16(words))),
                         vcvtq_f32_u32(vmovl_u16(vget_high_u16(words)))}};
#endif
}

TSR_INLINE void simd_store_bits_f32x8(uint32_t *bits, simd_f32x8 v)
{
    SIMD_FOR_EACH_PART_OF_8 (part)
        simd_store_s32xn((int32_t *)bits + 4 * part, (simd_s32xn)v.parts[part]);
}

TSR_INLINE simd_f32x8 simd_add_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    SIMD_FOR_EACH_PART_OF_8 (part)
        a.parts[part] = simd_add_f32xn(a.parts[part], b.parts[part]);
    return a;
}

TSR_INLINE simd_f32x8 simd_sub_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    SIMD_FOR_EACH_PART_OF_8 (part)
        a.parts[part] = simd_sub_f32xn(a.parts[part], b.parts[part]);
    return a;
}

TSR_INLINE simd_f32x8 simd_mul_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    SIMD_FOR_EACH_PART_OF_8 (part)
        a.parts[part] = simd_mul_f32xn(a.parts[part], b.parts[part]);
    return a;
}

TSR_INLINE simd_f32x8 simd_min_positive_f32x8(simd_f32x8 a, simd_f32x8 b)
{
    SIMD_FOR_EACH_PART_OF_8 (part)
        a.parts[part] = simd_min_positive_f32xn(a.parts[part], b.parts[part]);
    return a;
}

TSR_INLINE simd_f32x8 simd_mla_f32x8(simd_f32x8 sum, simd_f32x8 a, simd_f32x8 b)
{
    SIMD_FOR_EACH_PART_OF_8 (part)
        sum.parts[part] = simd_mla_f32xn(sum.parts[part], a.parts[part], b.parts[part]);
    return sum;
}

/* In each lane, the bits of `mask` become `bits`, which has no others. */
TSR_INLINE simd_f32x8 simd_insert_bits_f32x8(simd_f32x8 v, uint32_t mask, uint32_t bits)
{
    SIMD_FOR_EACH_PART_OF_8 (part) {
#ifdef SIMD_X86
        v.parts[part] = (simd_f32xn)(((simd_u32xn)v.parts[part] & ~mask) | bits);
#else
        v.parts[part] =
            vbslq_f32(vdupq_n_u32(mask), vreinterpretq_f32_u32(vdupq_n_u32(bits)), v.parts[part]);
#endif
    }
    return v;
}

#endif
