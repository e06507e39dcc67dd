/* Vector helpers of the 16-bit blurs: sums of 64 bits. */
#ifndef TARSIER_NEON_FILTER_BLUR_DEEP_SIMD_H
#define TARSIER_NEON_FILTER_BLUR_DEEP_SIMD_H

#include "neon/neon.h"

#ifdef __AVX2__
typedef uint64_t simd_u64xn __attribute__((vector_size(32)));
#else
typedef uint64x2_t simd_u64xn;
#endif

/* A sum for each lane of a simd_u32xn: the even and the odd ones on x86, the halves on Arm. */
typedef struct simd_long_sums {
    simd_u64xn parts[2];
} simd_long_sums;

/* sums + v * weight */
TSR_INLINE simd_long_sums simd_mla_long_u32xn(simd_long_sums sums, simd_u32xn v, uint32_t weight)
{
    SIMD_FOR_EACH_HALF (part) {
#ifdef SIMD_X86
        sums.parts[part] += (simd_u64xn)SIMD_X86_MM(mul_epu32)(
            (simd_x86_full)((simd_u64xn)v >> 32 * part), SIMD_X86_MM(set1_epi32)((int32_t)weight));
#else
        sums.parts[part] =
            SIMD_LONG_ACCUMULATE(vmlal, u32, sums.parts[part], v, vdupq_n_u32(weight), part);
#endif
    }
    return sums;
}

/* Each sum >> shift. ARMv7 compilers map the operator to one lane at a time. */
TSR_INLINE simd_long_sums simd_shift_long_sums(simd_long_sums sums, int32_t shift)
{
    SIMD_FOR_EACH_HALF (part) {
#ifdef SIMD_ARMV7
        sums.parts[part] = vshlq_u64(sums.parts[part], vdupq_n_s64(-shift));
#else
        sums.parts[part] >>= shift;
#endif
    }
    return sums;
}

/* The low 32 bits of each sum >> shift. */
TSR_INLINE simd_u32xn simd_shift_narrow_long_sums(simd_long_sums sums, int32_t shift)
{
    sums = simd_shift_long_sums(sums, shift);
#ifdef SIMD_X86
    return (simd_u32xn)((sums.parts[0] & UINT32_MAX) | sums.parts[1] << 32);
#else
    return vuzpq_u32((uint32x4_t)sums.parts[0], (uint32x4_t)sums.parts[1]).val[0];
#endif
}

/* v * multiplier >> 32 */
TSR_INLINE simd_u32xn simd_mul_high_u32xn(simd_u32xn v, uint32_t multiplier)
{
    const simd_long_sums products = simd_mla_long_u32xn((simd_long_sums){0}, v, multiplier);
#ifdef SIMD_X86
    return (simd_u32xn)(products.parts[0] >> 32 | (products.parts[1] & ~(uint64_t)UINT32_MAX));
#elif defined(SIMD_AARCH64)
    return vuzp2q_u32((uint32x4_t)products.parts[0], (uint32x4_t)products.parts[1]);
#else
    return vcombine_u32(vshrn_n_u64(products.parts[0], 32), vshrn_n_u64(products.parts[1], 32));
#endif
}

#endif
