/* The vector helper of the conversion from RGB to grey. */
#ifndef TARSIER_NEON_COLOR_CONVERT_SIMD_H
#define TARSIER_NEON_COLOR_CONVERT_SIMD_H

#include "neon/neon.h"

/* a_weight * (a - base) + b_weight * (b - base) for one half. The weights add up to 127 at most. */
TSR_INLINE int16x8_t simd_weighted_differences_u8x16(uint8x16_t a, uint8_t a_weight, uint8x16_t b,
                                                     uint8_t b_weight, uint8x16_t base, size_t half)
{
#ifdef SIMD_X86
    return simd_sub_long_u8x16(a, base, half) * vdupq_n_s16(a_weight) +
           simd_sub_long_u8x16(b, base, half) * vdupq_n_s16(b_weight);
#else
    const uint8x16_t base_weight = vdupq_n_u8((uint8_t)(a_weight + b_weight));
    uint16x8_t sum = SIMD_LONG(vmull, u8, a, vdupq_n_u8(a_weight), half);
    sum = simd_mla_long_u8x16(sum, b, b_weight, half);
    return vreinterpretq_s16_u16(SIMD_LONG_ACCUMULATE(vmlsl, u8, sum, base, base_weight, half));
#endif
}

#endif
