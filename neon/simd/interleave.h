/* Splitting channels apart and putting them together. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_INTERLEAVE_H
#define TARSIER_NEON_SIMD_INTERLEAVE_H

/* One half of a and of b, in turns. */
TSR_INLINE uint8x16_t simd_zip_u8x16(uint8x16_t a, uint8x16_t b, size_t half)
{
#ifdef SIMD_X86
    return (uint8x16_t)SIMD_X86_UNPACK(8, a, b, half);
#else
    return vzipq_u8(a, b).val[half];
#endif
}

#ifdef SIMD_X86
/* The even (0) or odd (1) bytes of a, then those of b. */
TSR_INLINE uint8x16_t simd_x86_unzip(uint8x16_t a, size_t a_odd, uint8x16_t b, size_t b_odd)
{
    const uint16x8_t low = a_odd ? (uint16x8_t)a >> 8 : (uint16x8_t)a & 0xFF;
    const uint16x8_t high = b_odd ? (uint16x8_t)b >> 8 : (uint16x8_t)b & 0xFF;
    return (uint8x16_t)_mm_packus_epi16((__m128i)low, (__m128i)high);
}

#ifdef __SSSE3__
/* Lanes 0, 3, 6... of a, lanes 1, 4, 7... of b and the rest of c. In three vectors of pixels,
 * channel k of pixel p lies in lane (3p + k) % 16, so one channel's lanes never collide. */
TSR_INLINE __m128i simd_x86_merge_thirds(uint8x16_t a, uint8x16_t b, uint8x16_t c)
{
    const __m128i ones = _mm_setr_epi8(0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0);
    const __m128i twos = _mm_setr_epi8(0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1, 0);
    return _mm_blendv_epi8(_mm_blendv_epi8((__m128i)a, (__m128i)b, ones), (__m128i)c, twos);
}

/* Lane i of the result is lane (i * factor + offset) % 16 of v. */
TSR_INLINE uint8x16_t simd_x86_permute(__m128i v, uint8_t factor, uint8_t offset)
{
    const uint8x16_t lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (uint8x16_t)_mm_shuffle_epi8(v, (__m128i)((lanes * factor + offset) & 15));
}
#endif
#endif

TSR_INLINE uint8x16x2_t simd_load2_u8x16(const uint8_t *bytes)
{
#ifdef SIMD_X86
    const uint8x16_t a = vld1q_u8(bytes);
    const uint8x16_t b = vld1q_u8(bytes + 16);
    return (uint8x16x2_t){{simd_x86_unzip(a, 0, b, 0), simd_x86_unzip(a, 1, b, 1)}};
#else
    return vld2q_u8(bytes);
#endif
}

TSR_INLINE uint8x16x3_t simd_load3_u8x16(const uint8_t *bytes)
{
#ifdef SIMD_X86
    uint8x16_t a = vld1q_u8(bytes);
    uint8x16_t b = vld1q_u8(bytes + 16);
    uint8x16_t c = vld1q_u8(bytes + 32);
#ifdef __SSSE3__
    return (uint8x16x3_t){{simd_x86_permute(simd_x86_merge_thirds(a, c, b), 3, 0),
                           simd_x86_permute(simd_x86_merge_thirds(b, a, c), 3, 1),
                           simd_x86_permute(simd_x86_merge_thirds(c, b, a), 3, 2)}};
#else
    /* A riffle of the 48 bytes doubles each index modulo 47, and 16 (3p + c) = p + 16c there. */
    TSR_UNROLL
    for (size_t round = 0; round < 4; round++) {
        const uint8x16_t first = simd_zip_u8x16(a, (uint8x16_t)SIMD_X86_UNPACK(64, b, b, 1), 0);
        const uint8x16_t second = simd_zip_u8x16((uint8x16_t)SIMD_X86_UNPACK(64, a, a, 1), c, 0);
        c = simd_zip_u8x16(b, (uint8x16_t)SIMD_X86_UNPACK(64, c, c, 1), 0);
        a = first;
        b = second;
    }
    return (uint8x16x3_t){{a, b, c}};
#endif
#else
    return vld3q_u8(bytes);
#endif
}

TSR_INLINE uint8x16x4_t simd_load4_u8x16(const uint8_t *bytes)
{
#ifdef SIMD_X86
    const uint8x16x2_t low = simd_load2_u8x16(bytes);
    const uint8x16x2_t high = simd_load2_u8x16(bytes + 32);
    return (uint8x16x4_t){{simd_x86_unzip(low.val[0], 0, high.val[0], 0),
                           simd_x86_unzip(low.val[1], 0, high.val[1], 0),
                           simd_x86_unzip(low.val[0], 1, high.val[0], 1),
                           simd_x86_unzip(low.val[1], 1, high.val[1], 1)}};
#else
    return vld4q_u8(bytes);
#endif
}

TSR_INLINE void simd_store3_u8x16(uint8_t *bytes, uint8x16_t a, uint8x16_t b, uint8x16_t c)
{
#if defined(SIMD_X86) && defined(__SSSE3__)
    /* The inverse of simd_load3_u8x16(); 11 is that of 3 modulo 16. */
    a = simd_x86_permute((__m128i)a, 11, 0);
    b = simd_x86_permute((__m128i)b, 11, 5);
    c = simd_x86_permute((__m128i)c, 11, 10);
    vst1q_u8(bytes, (uint8x16_t)simd_x86_merge_thirds(a, b, c));
    vst1q_u8(bytes + 16, (uint8x16_t)simd_x86_merge_thirds(b, c, a));
    vst1q_u8(bytes + 32, (uint8x16_t)simd_x86_merge_thirds(c, a, b));
#elif defined(SIMD_X86)
    /* Undoes the riffles of simd_load3_u8x16(). */
    TSR_UNROLL
    for (size_t round = 0; round < 4; round++) {
        const uint8x16_t first = simd_x86_unzip(a, 0, b, 0);
        const uint8x16_t second = simd_x86_unzip(c, 0, a, 1);
        c = simd_x86_unzip(b, 1, c, 1);
        a = first;
        b = second;
    }
    vst1q_u8(bytes, a);
    vst1q_u8(bytes + 16, b);
    vst1q_u8(bytes + 32, c);
#else
    const uint8x16x3_t channels = {{a, b, c}};
    vst3q_u8(bytes, channels);
#endif
}

TSR_INLINE void simd_store4_u8x16(uint8_t *bytes, uint8x16_t a, uint8x16_t b, uint8x16_t c,
                                  uint8x16_t d)
{
#ifdef SIMD_X86
    SIMD_FOR_EACH_HALF (half) {
        const uint8x16_t ab = simd_zip_u8x16(a, b, half);
        const uint8x16_t cd = simd_zip_u8x16(c, d, half);
        vst1q_u8(bytes + 32 * half, (uint8x16_t)SIMD_X86_UNPACK(16, ab, cd, 0));
        vst1q_u8(bytes + 32 * half + 16, (uint8x16_t)SIMD_X86_UNPACK(16, ab, cd, 1));
    }
#else
    const uint8x16x4_t channels = {{a, b, c, d}};
    vst4q_u8(bytes, channels);
#endif
}

#endif
