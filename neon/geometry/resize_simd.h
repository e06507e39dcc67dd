/* Vector helpers of resizing, which fetch by index. */
#ifndef TARSIER_NEON_GEOMETRY_RESIZE_SIMD_H
#define TARSIER_NEON_GEOMETRY_RESIZE_SIMD_H

#include "neon/neon.h"

#if defined(SIMD_ARMV7) && !defined(__clang__)
/* GCC 12 has no intrinsic that loads 32 bytes. A macro, since they come as either of two types. */
#define SIMD_LOAD_32(vectors, bytes) \
    __asm__("vld1.8 %h0, %1" : "=w"(vectors) : "Q"(*(const uint8_t(*)[32])(bytes)))
#endif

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
    for (size_t i = 0; i < size / 16; i += 2) {
#ifdef SIMD_LOAD_32
        uint8x16x2_t loaded;
        SIMD_LOAD_32(loaded, bytes + 16 * i);
#else
        const uint8x16x2_t loaded = {{vld1q_u8(bytes + 16 * i), vld1q_u8(bytes + 16 * i + 16)}};
#endif
        parts[i] = loaded.val[0];
        parts[i + 1] = loaded.val[1];
    }
}

#ifdef SIMD_ARMV7
TSR_INLINE uint8x8x4_t simd_load_table32(const uint8_t *bytes)
{
#ifdef SIMD_LOAD_32
    uint8x8x4_t table;
    SIMD_LOAD_32(table, bytes);
    return table;
#else
    return vld1_u8_x4(bytes);
#endif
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
#elif defined(__SSSE3__)
    uint8x16x4_t far;
    simd_load_window(bytes, size, far.val);
    const uint8x16x2_t near = {{far.val[0], far.val[1]}};
    return size == 64 ? vqtbl4q_u8(far, indices) : vqtbl2q_u8(near, indices);
#else
    (void)size;
    uint8x16_t found = indices;
    TSR_UNROLL
    for (size_t i = 0; i < 16; i++)
        found[i] = bytes[indices[i]];
    return found;
#endif
}

/* The even and the odd ones of 16 values. */
TSR_INLINE int16x8x2_t simd_load_pairs_s16x8(const int16_t *values)
{
#ifdef SIMD_X86
    const int32x4_t low = (int32x4_t)vld1q_s16(values), high = (int32x4_t)vld1q_s16(values + 8);
    return (int16x8x2_t){{simd_narrow_s32x4((int32x4_t)((uint32x4_t)low << 16) >> 16,
                                            (int32x4_t)((uint32x4_t)high << 16) >> 16),
                          simd_narrow_s32x4(low >> 16, high >> 16)}};
#else
    return vld2q_s16(values);
#endif
}

/* Lane i of pair[0] is values[indices[i]], and that of pair[1] the value after it. */
TSR_INLINE void simd_gather_pairs_s32xn(const int32_t *values, const uint32_t *indices,
                                        simd_s32xn pair[2])
{
#ifdef __AVX2__
    /* The shuffle works within each half, so the pairs are loaded in the order that undoes that. */
    __m256 mixed[2];
    SIMD_FOR_EACH_HALF (half) {
        int64_t items[4];
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            __builtin_memcpy(&items[i], values + indices[i / 2 * 4 + 2 * half + i % 2], 8);
        mixed[half] = (__m256)_mm256_setr_epi64x(items[0], items[1], items[2], items[3]);
    }
    pair[0] = (simd_s32xn)_mm256_shuffle_ps(mixed[0], mixed[1], _MM_SHUFFLE(2, 0, 2, 0));
    pair[1] = (simd_s32xn)_mm256_shuffle_ps(mixed[0], mixed[1], _MM_SHUFFLE(3, 1, 3, 1));
#else
    int32x4_t mixed[2];
    SIMD_FOR_EACH_HALF (half)
        mixed[half] = vcombine_s32(vld1_s32(values + indices[2 * half]),
                                   vld1_s32(values + indices[2 * half + 1]));
    SIMD_FOR_EACH_HALF (side)
        pair[side] = vuzpq_s32(mixed[0], mixed[1]).val[side];
#endif
}

/* (a * a_weight + b * b_weight) >> 16, for weights that add up to 2^16. */
TSR_INLINE uint16x8_t simd_lerp_q16_u16x8(uint16x8_t a, uint16x8_t a_weight, uint16x8_t b,
                                          uint16x8_t b_weight)
{
#ifdef SIMD_X86
    /* Where b - a wraps, the product is 2^16 * b_weight too large. */
    (void)a_weight;
    return a + (uint16x8_t)_mm_mulhi_epu16((__m128i)(b - a), (__m128i)b_weight) -
           (b_weight & vcltq_u16(b, a));
#else
    uint32x4_t sums[2];
    SIMD_FOR_EACH_HALF (half)
        sums[half] =
            simd_mla_long_u16x8(SIMD_LONG(vmull, u16, b, b_weight, half), a, a_weight, half);
    return vuzpq_u16(vreinterpretq_u16_u32(sums[0]), vreinterpretq_u16_u32(sums[1])).val[1];
#endif
}

#endif
