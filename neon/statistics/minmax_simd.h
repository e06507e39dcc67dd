/* Vector helpers of min/max, which takes 64 bytes at a time. */
#ifndef TARSIER_NEON_STATISTICS_MINMAX_SIMD_H
#define TARSIER_NEON_STATISTICS_MINMAX_SIMD_H

#include "neon/neon.h"

#define SIMD_VECTORS_IN_64 (64 / SIMD_FULL_BYTES)

/* Loads 64 bytes in the fewest instructions and moves the pointer past them. */
TSR_INLINE void simd_load64_next_u8xn(const uint8_t **from, simd_u8xn *v)
{
#if defined(SIMD_AARCH64)
    const uint8x16x4_t all = vld1q_u8_x4(*from);
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        v[i] = (simd_u8xn)all.val[i];
    SIMD_POST_INCREMENT(*from, 64);
#elif defined(SIMD_ARMV7) && !defined(__clang__)
    /* GCC 12 has no intrinsic for this load. */
    SIMD_FOR_EACH_HALF (half) {
        uint8x16x2_t pair;
        __asm__ volatile("vld1.8 %h0, [%1]!" : "=w"(pair), "+r"(*from) : : "memory");
        v[2 * half] = (simd_u8xn)pair.val[0];
        v[2 * half + 1] = (simd_u8xn)pair.val[1];
    }
#else
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_VECTORS_IN_64; i++)
        v[i] = simd_load_u8xn(*from + i * SIMD_FULL_BYTES);
    *from += 64;
#endif
}

/* The same for 64 bytes. */
TSR_INLINE bool simd_any64_u8xn(const simd_u8xn *masks)
{
    const simd_u8xn *rest = masks + SIMD_VECTORS_IN_64 - 2;
    return simd_any_u8xn((masks[0] | masks[1]) | (rest[0] | rest[1]));
}

/* A bit for each of 64 bytes of mask. */
TSR_INLINE uint64_t simd_movemask64_u8xn(const simd_u8xn *masks)
{
#ifdef __AVX2__
    return (uint32_t)_mm256_movemask_epi8((__m256i)masks[0]) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8((__m256i)masks[1]) << 32;
#else
    const uint8x16_t typed[4] = {(uint8x16_t)masks[0], (uint8x16_t)masks[1], (uint8x16_t)masks[2],
                                 (uint8x16_t)masks[3]};
    return simd_movemask64_u8x16(typed);
#endif
}

#endif
