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

/* The larger of 0 and a number that is not NaN. */
TSR_INLINE simd_f32xn simd_positive_part_f32xn(simd_f32xn v)
{
#ifdef SIMD_X86
    return SIMD_X86_MM(max_ps)(v, (simd_f32xn){0});
#else
    return vmaxq_f32(v, vdupq_n_f32(0));
#endif
}

/* Correctly rounded. ARMv7 divides only single floats, for which the lanes can stay in place. */
TSR_INLINE float32x4_t simd_div_f32x4(float32x4_t a, float32x4_t b)
{
#ifdef SIMD_ARMV7
    register float32x4_t q0 __asm__("q0") = a, q1 __asm__("q1") = b;
    __asm__("vdiv.f32 s4, s0, s4\n\tvdiv.f32 s5, s1, s5\n\t"
            "vdiv.f32 s6, s2, s6\n\tvdiv.f32 s7, s3, s7"
            : "+w"(q1)
            : "w"(q0));
    return q1;
#else
    return a / b;
#endif
}

TSR_INLINE simd_f32xn simd_div_f32xn(simd_f32xn a, simd_f32xn b)
{
#ifdef SIMD_ARMV7
    return simd_div_f32x4(a, b);
#else
    return a / b;
#endif
}

/* Correctly rounded, in the same way. */
TSR_INLINE simd_f32xn simd_sqrt_f32xn(simd_f32xn v)
{
#if defined(SIMD_X86)
    return SIMD_X86_MM(sqrt_ps)(v);
#elif defined(SIMD_AARCH64)
    return vsqrtq_f32(v);
#else
    register simd_f32xn root __asm__("q0") = v;
    __asm__("vsqrt.f32 s0, s0\n\t"
            "vsqrt.f32 s1, s1\n\t"
            "vsqrt.f32 s2, s2\n\t"
            "vsqrt.f32 s3, s3"
            : "+w"(root));
    return root;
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
