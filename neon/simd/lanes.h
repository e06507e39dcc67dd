/* Vectors of the full width that are held as bytes, with a constant to say what their lanes are, so
 * that one body serves several integer types. C's operators work on them. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_LANES_H
#define TARSIER_NEON_SIMD_LANES_H

typedef uint8_t simd_bytes __attribute__((vector_size(SIMD_FULL_BYTES)));
typedef uint32_t simd_words __attribute__((vector_size(SIMD_FULL_BYTES)));

typedef enum simd_lanes {
    SIMD_U8,
    SIMD_U16,
    SIMD_S16,
    SIMD_U32,
    SIMD_S32
} simd_lanes;

TSR_INLINE size_t simd_lane_bytes(simd_lanes lanes)
{
    if (lanes == SIMD_U8)
        return 1;
    return lanes == SIMD_U16 || lanes == SIMD_S16 ? 2 : 4;
}

TSR_INLINE simd_bytes simd_repeat_word(uint32_t word)
{
    return (simd_bytes)((simd_words){0} + word);
}

/* Changes nothing, but keeps gcc from carrying a running value through a loop in two types, which
 * costs a copy each time round. */
TSR_INLINE simd_bytes simd_keep(simd_bytes v)
{
#ifdef SIMD_X86
    __asm__("" : "+x"(v));
#else
    __asm__("" : "+w"(v));
#endif
    return v;
}

TSR_INLINE simd_bytes simd_load_bytes(const uint8_t *from)
{
#ifdef SIMD_X86
    return (simd_bytes)simd_x86_load(from);
#else
    return (simd_bytes)vld1q_u8(from);
#endif
}

TSR_INLINE void simd_store_bytes(uint8_t *to, simd_bytes v)
{
#ifdef SIMD_X86
    simd_x86_store(to, (simd_x86_full)v);
#else
    vst1q_u8(to, (uint8x16_t)v);
#endif
}

#define SIMD_VECTORS_IN_64 (64 / SIMD_FULL_BYTES)

/* Loads 64 bytes in the fewest instructions and moves the pointer past them. */
TSR_INLINE void simd_load_next_64(const uint8_t **from, simd_bytes *v)
{
#if defined(SIMD_AARCH64)
    const uint8x16x4_t all = vld1q_u8_x4(*from);
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        v[i] = (simd_bytes)all.val[i];
    SIMD_POST_INCREMENT(*from, 64);
#elif defined(SIMD_ARMV7) && !defined(__clang__)
    /* GCC 12 has no intrinsic for this load. */
    SIMD_FOR_EACH_HALF (half) {
        uint8x16x2_t pair;
        __asm__ volatile("vld1.8 %h0, [%1]!" : "=w"(pair), "+r"(*from) : : "memory");
        v[2 * half] = (simd_bytes)pair.val[0];
        v[2 * half + 1] = (simd_bytes)pair.val[1];
    }
#else
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_VECTORS_IN_64; i++)
        v[i] = simd_load_bytes(*from + i * SIMD_FULL_BYTES);
    *from += 64;
#endif
}

TSR_INLINE simd_bytes simd_equal(simd_bytes a, simd_bytes b, size_t lane_bytes)
{
    if (lane_bytes == 1)
        return (simd_bytes)(a == b);
    return lane_bytes == 2 ? (simd_bytes)((simd_u16s)a == (simd_u16s)b)
                           : (simd_bytes)((simd_words)a == (simd_words)b);
}

/* a - b in each byte, or 0 where b is greater. */
TSR_INLINE simd_bytes simd_excess(simd_bytes a, simd_bytes b)
{
#ifdef SIMD_X86
    return (simd_bytes)SIMD_MM(subs_epu8)((simd_x86_full)a, (simd_x86_full)b);
#else
    return (simd_bytes)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b);
#endif
}

/* Of a vector of bytes, whether each is 0, as a mask with wider lanes: part `part` of `lane_bytes`.
 */
TSR_INLINE simd_bytes simd_load_is_zero(const uint8_t *from, size_t lane_bytes, size_t part)
{
    const simd_bytes zero = {0};
#ifdef __AVX2__
    const void *start = from + part * SIMD_FULL_BYTES / lane_bytes;
    if (lane_bytes == 2)
        return simd_equal((simd_bytes)_mm256_cvtepu8_epi16(_mm_loadu_si128(start)), zero, 2);
    if (lane_bytes == 4)
        return simd_equal((simd_bytes)_mm256_cvtepu8_epi32(_mm_loadl_epi64(start)), zero, 4);
    return simd_equal(simd_load_bytes(from), zero, 1);
#else
    uint8x16_t mask = (uint8x16_t)simd_equal(simd_load_bytes(from), zero, 1);
    if (lane_bytes == 4)
        mask = simd_zip_u8(mask, mask, part / 2);
    return (simd_bytes)(lane_bytes == 1 ? mask : simd_zip_u8(mask, mask, part % 2));
#endif
}

/* Two masks with lanes of 2 bytes or more as one with lanes half as wide. */
TSR_INLINE simd_bytes simd_join_masks(simd_bytes low, simd_bytes high)
{
#ifdef __AVX2__
    return (simd_bytes)_mm256_permute4x64_epi64(_mm256_packs_epi16((__m256i)low, (__m256i)high),
                                                0xD8);
#else
    return (simd_bytes)simd_join_masks_u16((uint16x8_t)low, (uint16x8_t)high);
#endif
}

/* Whether any byte of a mask is set. */
TSR_INLINE bool simd_any_of(simd_bytes mask)
{
#ifdef __AVX2__
    return _mm256_movemask_epi8((__m256i)mask) != 0;
#else
    return simd_any_lane((uint8x16_t)mask);
#endif
}

/* The same for 64 bytes. */
TSR_INLINE bool simd_any_of_64(const simd_bytes *masks)
{
    const simd_bytes *rest = masks + SIMD_VECTORS_IN_64 - 2;
    return simd_any_of((masks[0] | masks[1]) | (rest[0] | rest[1]));
}

/* A bit for each of 64 bytes of mask. */
TSR_INLINE uint64_t simd_bits_of_64(const simd_bytes *masks)
{
#ifdef __AVX2__
    return (uint32_t)_mm256_movemask_epi8((__m256i)masks[0]) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8((__m256i)masks[1]) << 32;
#else
    const uint8x16_t typed[4] = {(uint8x16_t)masks[0], (uint8x16_t)masks[1], (uint8x16_t)masks[2],
                                 (uint8x16_t)masks[3]};
    return simd_masks_to_bits(typed);
#endif
}

#endif
