/* The vector helpers of optical flow. */
#ifndef TARSIER_NEON_TRACKING_FLOW_SIMD_H
#define TARSIER_NEON_TRACKING_FLOW_SIMD_H

#include "neon/neon.h"

/* pixels[i] * (128 - weight) + pixels[i + 1] * weight for eight i. The weight is 128 at most. */
TSR_INLINE int16x8_t simd_load_lerp_s16x8(const uint8_t *pixels, uint8_t weight)
{
#ifdef SIMD_X86
    const uint8x16_t left = (uint8x16_t)_mm_loadl_epi64((const void *)pixels);
    const uint8x16_t right = (uint8x16_t)_mm_loadl_epi64((const void *)(pixels + 1));
#ifdef __SSSE3__
    /* Signed bytes reach -128 but not 128, so the weights are negated. */
    const __m128i weights =
        _mm_unpacklo_epi8(_mm_set1_epi8((char)(weight - 128)), _mm_set1_epi8((char)-weight));
    return -(int16x8_t)_mm_maddubs_epi16(SIMD_X86_UNPACK(8, left, right, 0), weights);
#else
    return (int16x8_t)simd_mla_long_u8x16(
        simd_widen_u8x16(left, 0) * vdupq_n_u16((uint16_t)(128 - weight)), right, weight, 0);
#endif
#else
    const uint16x8_t left = vmull_u8(vld1_u8(pixels), vdup_n_u8((uint8_t)(128 - weight)));
    return vreinterpretq_s16_u16(vmlal_u8(left, vld1_u8(pixels + 1), vdup_n_u8(weight)));
#endif
}

/* Adds each two neighbouring lanes, taken as signed, to a lane of `sum`. */
TSR_INLINE simd_s32xn simd_pairwise_accumulate_s16xn(simd_s32xn sum, simd_u16xn v)
{
#ifdef SIMD_X86
    return simd_signed_dot_u16xn(sum, v, simd_dup_u16xn(1));
#else
    return vpadalq_s16(sum, vreinterpretq_s16_u16(v));
#endif
}

#endif
