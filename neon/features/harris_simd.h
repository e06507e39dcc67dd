/* Vector helpers of the Harris kernel: sums of products along a row of 16-bit values, for its even
 * and its odd pixels apart. Arm splits the values while loading; x86 does better to leave them in
 * order for its multiply-add. */
#ifndef TARSIER_NEON_FEATURES_HARRIS_SIMD_H
#define TARSIER_NEON_FEATURES_HARRIS_SIMD_H

#include "neon/neon.h"

#define SIMD_MOST_TAPS 8

/* What eight pairs of pixels see of a row: tap t of pair i is values[2 * i + t]. */
typedef struct simd_taps {
#if defined(SIMD_X86)
    simd_x86_full with_next[SIMD_MOST_TAPS - 1];
#elif defined(SIMD_ARMV7)
    int16x4x2_t split[SIMD_MOST_TAPS / 2];
#else
    int16x8x2_t split[SIMD_MOST_TAPS / 2];
#endif
} simd_taps;

/* Makes an even `count` of taps ready for one part of the pairs. Parts come in order, since AArch64
 * has the registers to load both at once. */
TSR_INLINE void simd_load_taps(const int16_t *values, size_t count, size_t part, simd_taps *taps)
{
    TSR_UNROLL
    for (size_t tap = 0; tap < count - 1; tap++) {
#if defined(SIMD_X86)
        taps->with_next[tap] = simd_x86_load(values + 8 * part + tap);
#elif defined(SIMD_ARMV7)
        if (tap % 2 == 0)
            taps->split[tap / 2] = vld2_s16(values + 8 * part + tap);
#else
        if (tap % 2 == 0 && part == 0)
            taps->split[tap / 2] = vld2q_s16(values + tap);
#endif
    }
}

#ifndef SIMD_X86
#define SIMD_TAP(taps, tap) ((taps)->split[(tap) / 2].val[(tap) % 2])
#endif

/* sum + a * b at one tap, wrapping. */
TSR_INLINE simd_u32xn simd_mla_tap(simd_u32xn sum, const simd_taps *a, const simd_taps *b,
                                   size_t tap, size_t part)
{
    (void)part;
#if defined(SIMD_X86)
    const simd_x86_full lanes = SIMD_X86_MM(set1_epi32)(tap % 2 ? ~0xFFFF : 0xFFFF);
    const size_t even = tap / 2 * 2;
    return sum +
           (simd_u32xn)SIMD_X86_MM(madd_epi16)(a->with_next[even] & lanes, b->with_next[even]);
#elif defined(SIMD_ARMV7)
    return (simd_u32xn)vmlal_s16((int32x4_t)sum, SIMD_TAP(a, tap), SIMD_TAP(b, tap));
#else
    return (simd_u32xn)SIMD_LONG_ACCUMULATE(vmlal, s16, (int32x4_t)sum, SIMD_TAP(a, tap),
                                            SIMD_TAP(b, tap), part);
#endif
}

/* The sum of a * b over the taps from 1 to an even `last`. */
TSR_INLINE simd_u32xn simd_dot_inner_taps(const simd_taps *a, const simd_taps *b, size_t last,
                                          size_t part)
{
#ifdef SIMD_X86
    (void)part;
    simd_u32xn sum = {0};
    TSR_UNROLL
    for (size_t tap = 1; tap < last; tap += 2)
        sum += (simd_u32xn)SIMD_X86_MM(madd_epi16)(a->with_next[tap], b->with_next[tap]);
#else
#ifdef SIMD_ARMV7
    simd_u32xn sum = (simd_u32xn)vmull_s16(SIMD_TAP(a, 1), SIMD_TAP(b, 1));
#else
    simd_u32xn sum = (simd_u32xn)SIMD_LONG(vmull, s16, SIMD_TAP(a, 1), SIMD_TAP(b, 1), part);
#endif
    TSR_UNROLL
    for (size_t tap = 2; tap <= last; tap++)
        sum = simd_mla_tap(sum, a, b, tap, part);
#endif
    return sum;
}

/* Stores two vectors of floats, given as those of the even and of the odd places. */
TSR_INLINE void simd_store2_f32xn(float *values, simd_f32xn even, simd_f32xn odd)
{
#if defined(__AVX2__)
    const __m256 low = _mm256_unpacklo_ps(even, odd);
    const __m256 high = _mm256_unpackhi_ps(even, odd);
    _mm256_storeu2_m128(values + 8, values, low);
    _mm256_storeu2_m128(values + 12, values + 4, high);
#elif defined(SIMD_X86)
    _mm_storeu_ps(values, _mm_unpacklo_ps(even, odd));
    _mm_storeu_ps(values + 4, _mm_unpackhi_ps(even, odd));
#else
    vst2q_f32(values, ((float32x4x2_t){{even, odd}}));
#endif
}

#endif
