/* Two vectors into one with lanes of half the width. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_NARROW_H
#define TARSIER_NEON_SIMD_NARROW_H

/* The low byte of each lane. */
TSR_INLINE uint8x16_t simd_narrow_s16x8(int16x8_t low, int16x8_t high)
{
#if defined(SIMD_X86)
    return (uint8x16_t)_mm_packus_epi16((__m128i)(low & 0xFF), (__m128i)(high & 0xFF));
#elif defined(SIMD_AARCH64)
    return vuzp1q_u8(vreinterpretq_u8_s16(low), vreinterpretq_u8_s16(high));
#else
    return vreinterpretq_u8_s8(vcombine_s8(vmovn_s16(low), vmovn_s16(high)));
#endif
}

/* For lanes that fit 16 bits. */
TSR_INLINE int16x8_t simd_narrow_s32x4(int32x4_t low, int32x4_t high)
{
#ifdef SIMD_X86
    return (int16x8_t)_mm_packs_epi32((__m128i)low, (__m128i)high);
#else
    return vuzpq_s16(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(high)).val[0];
#endif
}

/* Lanes shifted right by a literal, with rounding, that then fit in bytes. Adding the half must not
 * overflow. */
#ifdef SIMD_X86
#define SIMD_ROUND_NARROW_U16X8(low, high, bits)                                    \
    ((uint8x16_t)_mm_packus_epi16((__m128i)(((low) + (1 << ((bits)-1))) >> (bits)), \
                                  (__m128i)(((high) + (1 << ((bits)-1))) >> (bits))))
#else
#define SIMD_ROUND_NARROW_U16X8(low, high, bits) \
    vcombine_u8(vrshrn_n_u16(low, bits), vrshrn_n_u16(high, bits))
#endif

/* Signed lanes shifted right by a literal, without rounding, and held to 0 .. 255. */
#ifdef SIMD_X86
#define SIMD_SHIFT_NARROW_SATURATE_S16X8(low, high, bits) \
    ((uint8x16_t)_mm_packus_epi16((__m128i)((low) >> (bits)), (__m128i)((high) >> (bits))))
#else
#define SIMD_SHIFT_NARROW_SATURATE_S16X8(low, high, bits) \
    vcombine_u8(vqshrun_n_s16(low, bits), vqshrun_n_s16(high, bits))
#endif

#endif
