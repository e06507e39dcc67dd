/* Vector helpers of turning and flipping. Lanes have 1, 2 or 4 bytes. */
#ifndef TARSIER_NEON_GEOMETRY_ORIENT_SIMD_H
#define TARSIER_NEON_GEOMETRY_ORIENT_SIMD_H

#include "neon/neon.h"

/* The lanes in reverse order. */
TSR_INLINE uint8x16_t simd_reverse_u8x16(uint8x16_t v, size_t lane_bytes)
{
#if defined(SIMD_AARCH64) || defined(__SSSE3__)
    const uint8x16_t bytes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vqtbl1q_u8(v, bytes ^ (uint8_t)(16 - lane_bytes));
#elif defined(SIMD_X86)
    uint32x4_t words = (uint32x4_t)_mm_shuffle_epi32((__m128i)v, _MM_SHUFFLE(0, 1, 2, 3));
    if (lane_bytes < 4)
        words = words << 16 | words >> 16;
    const uint16x8_t pairs = (uint16x8_t)words;
    return (uint8x16_t)(lane_bytes == 1 ? pairs << 8 | pairs >> 8 : pairs);
#else
    if (lane_bytes == 1)
        v = vrev64q_u8(v);
    else
        v = lane_bytes == 2 ? (uint8x16_t)vrev64q_u16((uint16x8_t)v)
                            : (uint8x16_t)vrev64q_u32((uint32x4_t)v);
    return vextq_u8(v, v, 8);
#endif
}

/* Copies sixteen pixels of three bytes in reverse order. */
TSR_INLINE void simd_mirror_rgb(const uint8_t *from, uint8_t *to)
{
#if defined(SIMD_AARCH64) || defined(__SSSE3__)
    /* From bytes 16, 0 and 0. */
    const uint8x16_t first = {29, 30, 31, 26, 27, 28, 23, 24, 25, 20, 21, 22, 17, 18, 19, 14};
    const uint8x16_t second = {31, 32, 27, 28, 29, 24, 25, 26, 21, 22, 23, 18, 19, 20, 15, 16};
    const uint8x16_t third = {17, 12, 13, 14, 9, 10, 11, 6, 7, 8, 3, 4, 5, 0, 1, 2};
#endif
#if defined(SIMD_AARCH64)
    /* With the intrinsics, gcc copies the table to other registers for each lookup. */
    register uint8x16_t v29 __asm__("v29") = vld1q_u8(from);
    register uint8x16_t v30 __asm__("v30") = vld1q_u8(from + 16);
    register uint8x16_t v31 __asm__("v31") = vld1q_u8(from + 32);
    uint8x16_t found[3];
    __asm__("tbl %0.16b, {v30.16b-v31.16b}, %3.16b\n\t"
            "tbl %1.16b, {v29.16b-v31.16b}, %4.16b\n\t"
            "tbl %2.16b, {v29.16b-v30.16b}, %5.16b"
            : "=&w"(found[0]), "=&w"(found[1]), "=w"(found[2])
            : "w"(first), "w"(second), "w"(third), "w"(v29), "w"(v30), "w"(v31));
    TSR_UNROLL
    for (size_t i = 0; i < 3; i++)
        vst1q_u8(to + 16 * i, found[i]);
#elif defined(__SSSE3__)
    /* Each vector comes from 18 bytes, which two loads cover. */
    const uint8x16_t indices[3] = {first - 14, second - 15, third};
    TSR_UNROLL
    for (size_t i = 0; i < 3; i++) {
        const uint8_t *start = from + 30 - 15 * i;
        vst1q_u8(to + 16 * i, vqtbl1q_u8(vld1q_u8(start), indices[i]) |
                                  vqtbl1q_u8(vld1q_u8(start + 2), indices[i] - 2));
    }
#else
    const uint8x16x3_t rgb = simd_load3_u8x16(from);
    simd_store3_u8x16(to, simd_reverse_u8x16(rgb.val[0], 1), simd_reverse_u8x16(rgb.val[1], 1),
                      simd_reverse_u8x16(rgb.val[2], 1));
#endif
}

/* Interleaves the lanes of two vectors in place: the low halves go to *a and the high ones to *b.
 */
TSR_INLINE void simd_interleave_u8x16(uint8x16_t *a, uint8x16_t *b, size_t lane_bytes)
{
    uint8x16_t zipped[2];
    SIMD_FOR_EACH_HALF (half) {
        if (lane_bytes == 1)
            zipped[half] = simd_zip_u8x16(*a, *b, half);
#ifdef SIMD_X86
        else
            zipped[half] = (uint8x16_t)(lane_bytes == 2 ? SIMD_X86_UNPACK(16, *a, *b, half)
                                                        : SIMD_X86_UNPACK(32, *a, *b, half));
#else
        else if (lane_bytes == 2)
            zipped[half] = (uint8x16_t)vzipq_u16((uint16x8_t)*a, (uint16x8_t)*b).val[half];
        else
            zipped[half] = (uint8x16_t)vzipq_u32((uint32x4_t)*a, (uint32x4_t)*b).val[half];
#endif
    }
    *a = zipped[0];
    *b = zipped[1];
}

#ifdef SIMD_AARCH64
#define SIMD_TRANSPOSES_16X16

/* Row i gets lane i of the four vectors. Gives the row after the last. With vst4q_lane_u32(), gcc
 * copies all four vectors for each store. */
TSR_INLINE uint8_t *simd_store_columns_u32x4(uint8_t *to, ptrdiff_t stride, const uint32x4_t v[4])
{
    register uint32x4_t a __asm__("v0") = v[0], b __asm__("v1") = v[1];
    register uint32x4_t c __asm__("v2") = v[2], d __asm__("v3") = v[3];
    __asm__ volatile("st4 {v0.s - v3.s}[0], [%0], %1\n\t"
                     "st4 {v0.s - v3.s}[1], [%0], %1\n\t"
                     "st4 {v0.s - v3.s}[2], [%0], %1\n\t"
                     "st4 {v0.s - v3.s}[3], [%0], %1"
                     : "+&r"(to)
                     : "r"(stride), "w"(a), "w"(b), "w"(c), "w"(d)
                     : "memory");
    return to;
}

/* Transposes 16x16 bytes, whose rows start at from[offsets[i]]. Two rounds make words of four rows
 * each, and the stores that gather four words do the work of two more. */
TSR_INLINE void simd_transpose_16x16(const uint8_t *from, const ptrdiff_t *offsets, uint8_t *to,
                                     ptrdiff_t to_stride)
{
    uint8x16_t v[16];
    TSR_UNROLL
    for (size_t i = 0; i < 16; i++)
        v[i] = vld1q_u8(from + offsets[i]);
    TSR_UNROLL
    for (size_t i = 0; i < 16; i += 2)
        simd_interleave_u8x16(&v[i], &v[i + 1], 1);
    TSR_UNROLL
    for (size_t quarter = 0; quarter < 4; quarter++) {
        uint32x4_t words[4];
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const uint8x16_t *pairs = &v[4 * i + quarter / 2];
            words[i] =
                (uint32x4_t)vzipq_u16((uint16x8_t)pairs[0], (uint16x8_t)pairs[2]).val[quarter % 2];
        }
        to = simd_store_columns_u32x4(to, to_stride, words);
    }
}
#endif

/* Stores eight bytes of a vector. */
TSR_INLINE void simd_store_half_u8x16(uint8_t *to, uint8x16_t v, size_t half)
{
#ifdef SIMD_X86
    _mm_storel_epi64((void *)to, half ? SIMD_X86_UNPACK(64, v, v, 1) : (__m128i)v);
#else
    vst1_u8(to, SIMD_HALF(u8, v, half));
#endif
}

#endif
