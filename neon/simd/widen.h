/* Arithmetic on one half of a vector that doubles the lanes' width. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_WIDEN_H
#define TARSIER_NEON_SIMD_WIDEN_H

#ifdef SIMD_X86
/* One half of a and of b, interleaved in lanes of `bits`. */
#define SIMD_X86_UNPACK(bits, a, b, half)                        \
    ((half) ? _mm_unpackhi_epi##bits((__m128i)(a), (__m128i)(b)) \
            : _mm_unpacklo_epi##bits((__m128i)(a), (__m128i)(b)))
#else
#define SIMD_HALF(type, vector, half) ((half) ? vget_high_##type(vector) : vget_low_##type(vector))
#endif

/* A widening intrinsic on one half of a and b, without and with an accumulator. AArch64 has forms
 * for the high half, which gcc does not find by itself once that half is used twice. */
#if defined(SIMD_AARCH64)
#define SIMD_LONG(name, type, a, b, half) \
    ((half) ? name##_high_##type(a, b) : name##_##type(vget_low_##type(a), vget_low_##type(b)))
#define SIMD_LONG_ACCUMULATE(name, type, sum, a, b, half) \
    ((half) ? name##_high_##type(sum, a, b)               \
            : name##_##type(sum, vget_low_##type(a), vget_low_##type(b)))
#elif defined(SIMD_ARMV7)
#define SIMD_LONG(name, type, a, b, half) \
    name##_##type(SIMD_HALF(type, a, half), SIMD_HALF(type, b, half))
#define SIMD_LONG_ACCUMULATE(name, type, sum, a, b, half) \
    name##_##type(sum, SIMD_HALF(type, a, half), SIMD_HALF(type, b, half))
#endif

TSR_INLINE uint16x8_t simd_widen_u8x16(uint8x16_t v, size_t half)
{
#ifdef SIMD_X86
    return (uint16x8_t)SIMD_X86_UNPACK(8, v, _mm_setzero_si128(), half);
#else
    return vmovl_u8(SIMD_HALF(u8, v, half));
#endif
}

TSR_INLINE uint32x4_t simd_widen_u16x8(uint16x8_t v, size_t half)
{
#ifdef SIMD_X86
    return (uint32x4_t)SIMD_X86_UNPACK(16, v, _mm_setzero_si128(), half);
#else
    return vmovl_u16(SIMD_HALF(u16, v, half));
#endif
}

TSR_INLINE int32x4_t simd_widen_s16x8(int16x8_t v, size_t half)
{
#ifdef SIMD_X86
    return (int32x4_t)_mm_srai_epi32(SIMD_X86_UNPACK(16, v, v, half), 16);
#else
    return vmovl_s16(SIMD_HALF(s16, v, half));
#endif
}

/* a + b */
TSR_INLINE uint16x8_t simd_add_long_u8x16(uint8x16_t a, uint8x16_t b, size_t half)
{
#ifdef SIMD_X86
    return simd_widen_u8x16(a, half) + simd_widen_u8x16(b, half);
#else
    return SIMD_LONG(vaddl, u8, a, b, half);
#endif
}

/* a - b */
TSR_INLINE int16x8_t simd_sub_long_u8x16(uint8x16_t a, uint8x16_t b, size_t half)
{
#ifdef SIMD_X86
    return (int16x8_t)(simd_widen_u8x16(a, half) - simd_widen_u8x16(b, half));
#else
    return vreinterpretq_s16_u16(SIMD_LONG(vsubl, u8, a, b, half));
#endif
}

/* sum + v * weight */
TSR_INLINE uint16x8_t simd_mla_long_u8x16(uint16x8_t sum, uint8x16_t v, uint8_t weight, size_t half)
{
#ifdef SIMD_X86
    return sum + simd_widen_u8x16(v, half) * vdupq_n_u16(weight);
#else
    return SIMD_LONG_ACCUMULATE(vmlal, u8, sum, v, vdupq_n_u8(weight), half);
#endif
}

/* sum - v * weight */
TSR_INLINE uint16x8_t simd_mls_long_u8x16(uint16x8_t sum, uint8x16_t v, uint8_t weight, size_t half)
{
#ifdef SIMD_X86
    return sum - simd_widen_u8x16(v, half) * vdupq_n_u16(weight);
#else
    return SIMD_LONG_ACCUMULATE(vmlsl, u8, sum, v, vdupq_n_u8(weight), half);
#endif
}

/* a * b */
TSR_INLINE uint16x8_t simd_mul_long_u8x16(uint8x16_t a, uint8x16_t b, size_t half)
{
#ifdef SIMD_X86
    return simd_widen_u8x16(a, half) * simd_widen_u8x16(b, half);
#else
    return SIMD_LONG(vmull, u8, a, b, half);
#endif
}

/* sum + a * b */
TSR_INLINE uint32x4_t simd_mla_long_u16x8(uint32x4_t sum, uint16x8_t a, uint16x8_t b, size_t half)
{
#ifdef SIMD_X86
    return sum +
           (uint32x4_t)SIMD_X86_UNPACK(16, a * b, _mm_mulhi_epu16((__m128i)a, (__m128i)b), half);
#else
    return SIMD_LONG_ACCUMULATE(vmlal, u16, sum, a, b, half);
#endif
}

/* v << 7 */
TSR_INLINE uint16x8_t simd_widen_to_q7_u8x16(uint8x16_t v, size_t half)
{
#ifdef SIMD_X86
    return simd_widen_u8x16(v, half) << 7;
#else
    return vshll_n_u8(SIMD_HALF(u8, v, half), 7);
#endif
}

/* The sums of each two neighbouring bytes. */
TSR_INLINE uint16x8_t simd_pairwise_add_u8x16(uint8x16_t v)
{
#ifdef SIMD_X86
    return ((uint16x8_t)v & 0xFF) + ((uint16x8_t)v >> 8);
#else
    return vpaddlq_u8(v);
#endif
}

/* Adds each two neighbouring bytes to a lane of `sum`. */
TSR_INLINE uint16x8_t simd_pairwise_accumulate_u8x16(uint16x8_t sum, uint8x16_t v)
{
#ifdef SIMD_X86
    return sum + simd_pairwise_add_u8x16(v);
#else
    return vpadalq_u8(sum, v);
#endif
}

#endif
