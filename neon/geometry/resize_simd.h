/* Vector helpers of resizing, which fetch by index. */
#ifndef TARSIER_NEON_GEOMETRY_RESIZE_SIMD_H
#define TARSIER_NEON_GEOMETRY_RESIZE_SIMD_H

#include "neon/neon.h"

/* Loads `size` bytes, which is a constant: 32 or 64. */
TSR_INLINE void simd_load_window(const uint8_t *bytes, size_t size, uint8x16_t *parts)
{
#ifdef SIMD_AARCH64
    if (size == 64) {
        const uint8x16x4_t loaded = vld1q_u8_x4(bytes);
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            parts[i] = loaded.val[i];
        return;
    }
#endif
    TSR_UNROLL
    for (size_t i = 0; i < size / 16; i++)
        parts[i] = vld1q_u8(bytes + 16 * i);
}

#ifdef SIMD_ARMV7
TSR_INLINE uint8x8x4_t simd_load_table32(const uint8_t *bytes)
{
    const uint8x16_t low = vld1q_u8(bytes), high = vld1q_u8(bytes + 16);
    return (uint8x8x4_t){
        {vget_low_u8(low), vget_high_u8(low), vget_low_u8(high), vget_high_u8(high)}};
}
#endif

/* Lane i is bytes[indices[i]], of as many bytes. Lookups in one window share its loads. */
TSR_INLINE uint8x16_t simd_look_up_window(const uint8_t *bytes, size_t size, uint8x16_t indices)
{
#if defined(SIMD_AARCH64)
    return size == 64 ? vqtbl4q_u8(vld1q_u8_x4(bytes), indices)
                      : vqtbl2q_u8(vld1q_u8_x2(bytes), indices);
#elif defined(SIMD_ARMV7)
    const uint8x8x4_t near = simd_load_table32(bytes);
    uint8x8_t found[2];
    SIMD_FOR_EACH_HALF (half) {
        found[half] = vtbl4_u8(near, SIMD_HALF(u8, indices, half));
        if (size == 64)
            found[half] = vtbx4_u8(found[half], simd_load_table32(bytes + 32),
                                   SIMD_HALF(u8, indices - 32, half));
    }
    return vcombine_u8(found[0], found[1]);
#elif defined(__AVX2__)
    /* Adding 0x70 sets the top bit of an index beyond the part, for which the shuffle gives 0. */
    __m128i found = _mm_setzero_si128();
    TSR_UNROLL
    for (size_t i = 0; i < size; i += 16)
        found |=
            _mm_shuffle_epi8((__m128i)vld1q_u8(bytes + i),
                             _mm_adds_epu8((__m128i)(indices - (uint8_t)i), _mm_set1_epi8(0x70)));
    return (uint8x16_t)found;
#else
    (void)size;
    uint8x16_t found = indices;
    TSR_UNROLL
    for (size_t i = 0; i < 16; i++)
        found[i] = bytes[indices[i]];
    return found;
#endif
}

/* (a * (2^16 - weight) + b * weight) >> 16, for a weight that is not 0. */
TSR_INLINE uint16x8_t simd_lerp_q16_u16x8(uint16x8_t a, uint16x8_t b, uint16x8_t weight)
{
#ifdef SIMD_X86
    /* Where b - a wraps, the product is 2^16 * weight too large. */
    return a + (uint16x8_t)_mm_mulhi_epu16((__m128i)(b - a), (__m128i)weight) -
           (weight & vcltq_u16(b, a));
#else
    uint32x4_t sums[2];
    SIMD_FOR_EACH_HALF (half)
        sums[half] = simd_mla_long_u16x8(SIMD_LONG(vmull, u16, b, weight, half), a, -weight, half);
    return vuzpq_u16(vreinterpretq_u16_u32(sums[0]), vreinterpretq_u16_u32(sums[1])).val[1];
#endif
}

#endif
