/* Float operations that give the same bits on every CPU, most on vectors of full width. Part of
 * simd.h. */
#ifndef TARSIER_NEON_SIMD_FLOAT_H
#define TARSIER_NEON_SIMD_FLOAT_H

/* For floats, ARMv7 compilers map the operators to one lane at a time. */
TSR_INLINE simd_f32s simd_mul_f32s(simd_f32s a, simd_f32s b)
{
#ifdef SIMD_X86
    return a * b;
#else
    return vmulq_f32(a, b);
#endif
}

TSR_INLINE simd_f32s simd_square_f32s(simd_f32s v)
{
    return simd_mul_f32s(v, v);
}

TSR_INLINE simd_f32s simd_add_f32s(simd_f32s a, simd_f32s b)
{
#ifdef SIMD_X86
    return a + b;
#else
    return vaddq_f32(a, b);
#endif
}

TSR_INLINE simd_f32s simd_sub_f32s(simd_f32s a, simd_f32s b)
{
#ifdef SIMD_X86
    return a - b;
#else
    return vsubq_f32(a, b);
#endif
}

/* sum + a * b, rounded after the product too. */
TSR_INLINE simd_f32s simd_add_product_f32s(simd_f32s sum, simd_f32s a, simd_f32s b)
{
#ifdef SIMD_ARMV7
    return vmlaq_f32(sum, a, b);
#else
    return simd_add_f32s(sum, simd_mul_f32s(a, b));
#endif
}

/* For normal numbers above 0, on which every kind of minimum agrees. */
TSR_INLINE simd_f32s simd_min_positive_f32s(simd_f32s a, simd_f32s b)
{
#if defined(__AVX2__)
    return (simd_f32s)_mm256_min_epi32((__m256i)a, (__m256i)b);
#elif defined(SIMD_X86)
    return _mm_min_ps(a, b);
#else
    return vminq_f32(a, b);
#endif
}

/* Correctly rounded. ARMv7's NEON has only an estimate, so there the lanes go through VFP. */
TSR_INLINE simd_f32s simd_sqrt_f32s(simd_f32s v)
{
#if defined(SIMD_X86)
    return SIMD_MM(sqrt_ps)(v);
#elif defined(SIMD_AARCH64)
    return vsqrtq_f32(v);
#else
    return (simd_f32s){__builtin_sqrtf(v[0]), __builtin_sqrtf(v[1]), __builtin_sqrtf(v[2]),
                       __builtin_sqrtf(v[3])};
#endif
}

TSR_INLINE simd_f32s simd_to_f32s(simd_s32s v)
{
#ifdef SIMD_X86
    return (simd_f32s)SIMD_MM(cvtepi32_ps)((simd_x86_full)v);
#else
    return vcvtq_f32_s32(v);
#endif
}

/* Rounds towards zero. */
TSR_INLINE simd_s32s simd_to_s32s(simd_f32s v)
{
#ifdef SIMD_X86
    return (simd_s32s)SIMD_MM(cvttps_epi32)(v);
#else
    return vcvtq_s32_f32(v);
#endif
}

/* The same for four lanes. */
TSR_INLINE int32x4_t simd_truncate_f32(float32x4_t v)
{
#ifdef SIMD_X86
    return (int32x4_t)_mm_cvttps_epi32(v);
#else
    return vcvtq_s32_f32(v);
#endif
}

#endif
