/* Fetching the neighbours of sixteen places. */
#ifndef TARSIER_NEON_GEOMETRY_REMAP_SIMD_H
#define TARSIER_NEON_GEOMETRY_REMAP_SIMD_H

#include "neon/neon.h"

#include <string.h>

/* a * a_weight + b * b_weight, for weights that add up to at most 127. */
TSR_INLINE int16x8_t simd_dot_long_u8x16(uint8x16_t a, uint8x16_t a_weight, uint8x16_t b,
                                         uint8x16_t b_weight, size_t half)
{
#if !defined(SIMD_X86)
    return (int16x8_t)SIMD_LONG_ACCUMULATE(vmlal, u8, simd_mul_long_u8x16(a, a_weight, half), b,
                                           b_weight, half);
#elif defined(__SSSE3__)
    return (int16x8_t)_mm_maddubs_epi16(SIMD_X86_UNPACK(8, a, b, half),
                                        SIMD_X86_UNPACK(8, a_weight, b_weight, half));
#else
    return (int16x8_t)(simd_mul_long_u8x16(a, a_weight, half) +
                       simd_mul_long_u8x16(b, b_weight, half));
#endif
}

/* (v * fraction) >> 15, for v within 2^14 of 0. */
TSR_INLINE int16x8_t simd_mul_floor_q15_s16x8(int16x8_t v, int16x8_t fraction)
{
#ifdef SIMD_X86
    return (int16x8_t)_mm_mulhi_epi16((__m128i)(v + v), (__m128i)fraction);
#else
    return vqdmulhq_s16(v, fraction);
#endif
}

/* (v + 16) >> 5 as bytes, for v from 0 to 8160. */
TSR_INLINE uint8x16_t simd_round_narrow_q5_s16x8(int16x8_t low, int16x8_t high)
{
#ifdef SIMD_X86
    return SIMD_SHIFT_NARROW_SATURATE_S16X8(low + 16, high + 16, 5);
#else
    return vcombine_u8(vqrshrun_n_s16(low, 5), vqrshrun_n_s16(high, 5));
#endif
}

/* The bytes of three vectors at indices below 48. Other indices give any value. */
TSR_INLINE uint8x16_t simd_look_up_48_u8x16(uint8x16_t a, uint8x16_t b, uint8x16_t c,
                                            uint8x16_t indices)
{
#if defined(SIMD_AARCH64)
    return vqtbl3q_u8((uint8x16x3_t){{a, b, c}}, indices);
#elif defined(SIMD_ARMV7)
    const uint8x8x4_t first = {{vget_low_u8(a), vget_high_u8(a), vget_low_u8(b), vget_high_u8(b)}};
    const uint8x8x2_t last = {{vget_low_u8(c), vget_high_u8(c)}};
    const uint8x16_t later = vsubq_u8(indices, vdupq_n_u8(32));
    return vcombine_u8(vtbx2_u8(vtbl4_u8(first, vget_low_u8(indices)), last, vget_low_u8(later)),
                       vtbx2_u8(vtbl4_u8(first, vget_high_u8(indices)), last, vget_high_u8(later)));
#elif defined(__SSSE3__)
    /* A negative index gives 0, so each later vector adds its difference from the one before. */
    return (uint8x16_t)(_mm_shuffle_epi8((__m128i)a, (__m128i)indices) ^
                        _mm_shuffle_epi8((__m128i)(a ^ b), (__m128i)(indices - 16)) ^
                        _mm_shuffle_epi8((__m128i)(b ^ c), (__m128i)(indices - 32)));
#else
    const uint8x16_t table[4] = {a, b, c, c};
    uint8_t found[16];
    for (size_t i = 0; i < 16; i++)
        found[i] = ((const uint8_t *)table)[indices[i] % 64];
    return vld1q_u8(found);
#endif
}

/* The first or, for `half` 1, the last eight bytes of each of two vectors. */
TSR_INLINE uint8x16_t simd_join_halves_u8x16(uint8x16_t a, uint8x16_t b, size_t half)
{
    return (uint8x16_t)(uint64x2_t){((uint64x2_t)a)[half], ((uint64x2_t)b)[half]};
}

#ifdef SIMD_X86
TSR_INLINE __m128i simd_x86_gather(const uint8_t *pixels, const int32_t *offsets, size_t bytes)
{
    if (bytes == 8)
        return _mm_unpacklo_epi64(_mm_loadl_epi64((const void *)(pixels + offsets[0])),
                                  _mm_loadl_epi64((const void *)(pixels + offsets[1])));
    int32_t wide[4] = {0};
    int16_t narrow[8] = {0};
    const size_t count = 16 / bytes;
    TSR_UNROLL
    for (size_t i = 0; i < count; i++)
        memcpy(bytes == 4 ? (void *)&wide[i] : &narrow[i], pixels + offsets[i], bytes);
    return bytes == 4 ? _mm_setr_epi32(wide[0], wide[1], wide[2], wide[3])
                      : _mm_setr_epi16(narrow[0], narrow[1], narrow[2], narrow[3], narrow[4],
                                       narrow[5], narrow[6], narrow[7]);
}
#endif

/* Loads one lane of each of two rows, at any alignment, which the intrinsics do not promise. The
 * first load also steps to the second row; compilers would spend an addition on that. */
// clang-format off
#if defined(SIMD_AARCH64)
#define SIMD_LOAD_LANES(letter, bits, lane)                                              \
    do {                                                                                 \
        const uint8_t *at = pixels + offsets[lane];                                      \
        __asm__("ld1 {%0." #letter "}[" #lane "], [%2], %3\n\t"                          \
                "ld1 {%1." #letter "}[" #lane "], [%2]"                                  \
                : "+w"(rows.val[0]), "+w"(rows.val[1]), "+r"(at) : "r"(stride));         \
    } while (0)
#elif defined(SIMD_ARMV7)
#define SIMD_LOAD_LANES(letter, bits, lane)                                              \
    do {                                                                                 \
        const uint8_t *at = pixels + offsets[lane];                                      \
        __asm__("vld1." #bits " {%P0[%c4]}, [%2], %3\n\t"                                \
                "vld1." #bits " {%P1[%c4]}, [%2]"                                        \
                : "+w"(halves[0][(lane) * (bits) / 64]),                                 \
                  "+w"(halves[1][(lane) * (bits) / 64]), "+r"(at)                        \
                : "r"(stride), "i"((lane) % (64 / (bits))));                             \
    } while (0)
#endif
// clang-format on

/* Two vectors whose lanes of 2, 4 or 8 `bytes` come from the offsets, and from one row below. */
TSR_INLINE uint8x16x2_t simd_gather_two_rows_u8x16(const uint8_t *pixels, ptrdiff_t stride,
                                                   const int32_t *offsets, size_t bytes)
{
#ifdef SIMD_X86
    return (uint8x16x2_t){{(uint8x16_t)simd_x86_gather(pixels, offsets, bytes),
                           (uint8x16_t)simd_x86_gather(pixels + stride, offsets, bytes)}};
#else
    if (bytes == 8) {
        const uint8_t *first = pixels + offsets[0], *second = pixels + offsets[1];
        return (uint8x16x2_t){{vcombine_u8(vld1_u8(first), vld1_u8(second)),
                               vcombine_u8(vld1_u8(first + stride), vld1_u8(second + stride))}};
    }
#ifdef SIMD_ARMV7
    uint8x8_t halves[2][2] = {{vdup_n_u8(0), vdup_n_u8(0)}, {vdup_n_u8(0), vdup_n_u8(0)}};
#else
    uint8x16x2_t rows = {{vdupq_n_u8(0), vdupq_n_u8(0)}};
#endif
    if (bytes == 4) {
        SIMD_LOAD_LANES(s, 32, 0);
        SIMD_LOAD_LANES(s, 32, 1);
        SIMD_LOAD_LANES(s, 32, 2);
        SIMD_LOAD_LANES(s, 32, 3);
    } else {
        SIMD_LOAD_LANES(h, 16, 0);
        SIMD_LOAD_LANES(h, 16, 1);
        SIMD_LOAD_LANES(h, 16, 2);
        SIMD_LOAD_LANES(h, 16, 3);
        SIMD_LOAD_LANES(h, 16, 4);
        SIMD_LOAD_LANES(h, 16, 5);
        SIMD_LOAD_LANES(h, 16, 6);
        SIMD_LOAD_LANES(h, 16, 7);
    }
#ifdef SIMD_ARMV7
    const uint8x16x2_t rows = {
        {vcombine_u8(halves[0][0], halves[0][1]), vcombine_u8(halves[1][0], halves[1][1])}};
#endif
    return rows;
#endif
}

#endif
