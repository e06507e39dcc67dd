/* Float operations that give the same bits on every CPU, most on vectors of full width. Part of
 * simd.h. */
#ifndef TARSIER_NEON_SIMD_FLOAT_H
#define TARSIER_NEON_SIMD_FLOAT_H

/* For floats, ARMv7 compilers map the operators to one lane at a time. */
TSR_INLINE simd_f32xn simd_mul_f32xn(simd_f32xn a, simd_f32xn b)
{
#ifdef SIMD_X86
    return a * b;
#else
    return vmulq_f32(a, b);
#endif
}

TSR_INLINE simd_f32xn simd_square_f32xn(simd_f32xn v)
{
    return simd_mul_f32xn(v, v);
}

TSR_INLINE simd_f32xn simd_add_f32xn(simd_f32xn a, simd_f32xn b)
{
#ifdef SIMD_X86
    return a + b;
#else
    return vaddq_f32(a, b);
#endif
}

TSR_INLINE simd_f32xn simd_sub_f32xn(simd_f32xn a, simd_f32xn b)
{
#ifdef SIMD_X86
    return a - b;
#else
    return vsubq_f32(a, b);
#endif
}

/* sum + a * b, rounded after the product too. */
TSR_INLINE simd_f32xn simd_mla_f32xn(simd_f32xn sum, simd_f32xn a, simd_f32xn b)
{
#ifdef SIMD_ARMV7
    return vmlaq_f32(sum, a, b);
#else
    return simd_add_f32xn(sum, simd_mul_f32xn(a, b));
#endif
}

/* For normal numbers above 0, on which every kind of minimum agrees. */
TSR_INLINE simd_f32xn simd_min_positive_f32xn(simd_f32xn a, simd_f32xn b)
{
#if defined(__AVX2__)
    return (simd_f32xn)_mm256_min_epi32((__m256i)a, (__m256i)b);
#elif defined(SIMD_X86)
    return _mm_min_ps(a, b);
#else
    return vminq_f32(a, b);
#endif
}

/* Correctly rounded. ARMv7's NEON has only an estimate, so there the lanes go through VFP. */
TSR_INLINE simd_f32xn simd_sqrt_f32xn(simd_f32xn v)
{
#if defined(SIMD_X86)
    return SIMD_X86_MM(sqrt_ps)(v);
#elif defined(SIMD_AARCH64)
    return vsqrtq_f32(v);
#else
    return (simd_f32xn){__builtin_sqrtf(v[0]), __builtin_sqrtf(v[1]), __builtin_sqrtf(v[2]),
                        __builtin_sqrtf(v[3])};
#endif
}

TSR_INLINE simd_f32xn simd_to_float_s32xn(simd_s32xn v)
{
#ifdef SIMD_X86
    return (simd_f32xn)SIMD_X86_MM(cvtepi32_ps)((simd_x86_full)v);
#else
    return vcvtq_f32_s32(v);
#endif
}

/* Rounds towards zero. */
TSR_INLINE simd_s32xn simd_truncate_f32xn(simd_f32xn v)
{
#ifdef SIMD_X86
    return (simd_s32xn)SIMD_X86_MM(cvttps_epi32)(v);
#else
    return vcvtq_s32_f32(v);
#endif
}

/* The same for four lanes. */
TSR_INLINE int32x4_t simd_truncate_f32x4(float32x4_t v)
{
#ifdef SIMD_X86
    return (int32x4_t)_mm_cvttps_epi32(v);
#else
    return vcvtq_s32_f32(v);
#endif
}

#endif
