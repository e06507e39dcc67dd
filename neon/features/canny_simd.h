/* Vector helpers of Canny: the magnitudes and directions of gradients. */
#ifndef TARSIER_NEON_FEATURES_CANNY_SIMD_H
#define TARSIER_NEON_FEATURES_CANNY_SIMD_H

#include "neon/neon.h"

/* a * a + b * b */
TSR_INLINE int32x4_t simd_add_squares_s16x8(int16x8_t a, int16x8_t b, size_t half)
{
#ifdef SIMD_X86
    const __m128i pairs = SIMD_X86_UNPACK(16, a, b, half);
    return (int32x4_t)_mm_madd_epi16(pairs, pairs);
#else
    const int32x4_t a_squared = SIMD_LONG(vmull, s16, a, a, half);
    return SIMD_LONG_ACCUMULATE(vmlal, s16, a_squared, b, b, half);
#endif
}

/* (v * fraction) >> 15, for v of 0 or more and a fraction from 0 to 2^14 - 1. */
TSR_INLINE int16x8_t simd_mul_high_q15_s16x8(int16x8_t v, int16_t fraction)
{
#ifdef SIMD_X86
    return (int16x8_t)_mm_mulhi_epi16((__m128i)v, _mm_set1_epi16((int16_t)(2 * fraction)));
#else
    return vqdmulhq_n_s16(v, fraction);
#endif
}

#endif
