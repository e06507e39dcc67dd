/* Float operations that are exact on every CPU. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_FLOAT_H
#define TARSIER_NEON_SIMD_FLOAT_H

/* Correctly rounded. ARMv7's NEON has only an estimate, so there the lanes go through VFP. */
TSR_INLINE float32x4_t simd_sqrt_f32(float32x4_t v)
{
#if defined(SIMD_X86)
    return _mm_sqrt_ps(v);
#elif defined(SIMD_AARCH64)
    return vsqrtq_f32(v);
#else
    return (float32x4_t){__builtin_sqrtf(v[0]), __builtin_sqrtf(v[1]), __builtin_sqrtf(v[2]),
                         __builtin_sqrtf(v[3])};
#endif
}

/* Rounds towards zero, for lanes that fit. */
TSR_INLINE int32x4_t simd_truncate_f32(float32x4_t v)
{
#ifdef SIMD_X86
    return (int32x4_t)_mm_cvttps_epi32(v);
#else
    return vcvtq_s32_f32(v);
#endif
}

#endif
