/* Vectors of the full width that are held as bytes, with a constant to say what their lanes are, so
 * that one body serves several integer types. C's operators work on them. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_LANES_H
#define TARSIER_NEON_SIMD_LANES_H

typedef uint8_t simd_u8xn __attribute__((vector_size(SIMD_FULL_BYTES)));
typedef uint32_t simd_u32xn __attribute__((vector_size(SIMD_FULL_BYTES)));

typedef enum simd_lane_type {
    SIMD_U8,
    SIMD_U16,
    SIMD_S16,
    SIMD_U32,
    SIMD_S32
} simd_lane_type;

TSR_INLINE size_t simd_lane_bytes(simd_lane_type lanes)
{
    if (lanes == SIMD_U8)
        return 1;
    return lanes == SIMD_U16 || lanes == SIMD_S16 ? 2 : 4;
}

TSR_INLINE simd_u8xn simd_dup32_u8xn(uint32_t word)
{
    return (simd_u8xn)((simd_u32xn){0} + word);
}

/* Changes nothing, but keeps gcc from carrying a running value through a loop in two types, which
 * costs a copy each time round. */
TSR_INLINE simd_u8xn simd_value_barrier_u8xn(simd_u8xn v)
{
#ifdef SIMD_X86
    __asm__("" : "+x"(v));
#else
    __asm__("" : "+w"(v));
#endif
    return v;
}

TSR_INLINE simd_u8xn simd_load_u8xn(const uint8_t *from)
{
#ifdef SIMD_X86
    return (simd_u8xn)simd_x86_load(from);
#else
    return (simd_u8xn)vld1q_u8(from);
#endif
}

TSR_INLINE void simd_store_u8xn(uint8_t *to, simd_u8xn v)
{
#ifdef SIMD_X86
    simd_x86_store(to, (simd_x86_full)v);
#else
    vst1q_u8(to, (uint8x16_t)v);
#endif
}

TSR_INLINE simd_u8xn simd_equal_u8xn(simd_u8xn a, simd_u8xn b, size_t lane_bytes)
{
    if (lane_bytes == 1)
        return (simd_u8xn)(a == b);
    return lane_bytes == 2 ? (simd_u8xn)((simd_u16xn)a == (simd_u16xn)b)
                           : (simd_u8xn)((simd_u32xn)a == (simd_u32xn)b);
}

/* Whether each byte of a vector is 0, as a mask with lanes of `lane_bytes`. That mask fills as many
 * vectors, and this is number `part` of them. */
TSR_INLINE simd_u8xn simd_load_is_zero_u8xn(const uint8_t *from, size_t lane_bytes, size_t part)
{
    const simd_u8xn zero = {0};
#ifdef __AVX2__
    const void *start = from + part * SIMD_FULL_BYTES / lane_bytes;
    if (lane_bytes == 2)
        return simd_equal_u8xn((simd_u8xn)_mm256_cvtepu8_epi16(_mm_loadu_si128(start)), zero, 2);
    if (lane_bytes == 4)
        return simd_equal_u8xn((simd_u8xn)_mm256_cvtepu8_epi32(_mm_loadl_epi64(start)), zero, 4);
    return simd_equal_u8xn(simd_load_u8xn(from), zero, 1);
#else
    uint8x16_t mask = (uint8x16_t)simd_equal_u8xn(simd_load_u8xn(from), zero, 1);
    if (lane_bytes == 4)
        mask = simd_zip_u8x16(mask, mask, part / 2);
    return (simd_u8xn)(lane_bytes == 1 ? mask : simd_zip_u8x16(mask, mask, part % 2));
#endif
}

/* Two masks with lanes of 2 bytes or more as one with lanes half as wide. */
TSR_INLINE simd_u8xn simd_narrow_masks_u8xn(simd_u8xn low, simd_u8xn high)
{
#ifdef __AVX2__
    return (simd_u8xn)_mm256_permute4x64_epi64(_mm256_packs_epi16((__m256i)low, (__m256i)high),
                                               0xD8);
#else
    return (simd_u8xn)simd_narrow_masks_u16x8((uint16x8_t)low, (uint16x8_t)high);
#endif
}

/* Whether any byte of a mask is set. */
TSR_INLINE bool simd_any_u8xn(simd_u8xn mask)
{
#ifdef __AVX2__
    return _mm256_movemask_epi8((__m256i)mask) != 0;
#else
    return simd_any_u8x16((uint8x16_t)mask);
#endif
}

/* An instruction, by its name on each CPU, on lanes of 8 bits or, if `is_deep`, of 16. */
#ifdef SIMD_X86
#define SIMD_ON_LANES_U8XN(neon, x86, a, b, is_deep)                                         \
    (simd_u8xn)((is_deep) ? SIMD_X86_MM(x86##_epu16)((simd_x86_full)(a), (simd_x86_full)(b)) \
                          : SIMD_X86_MM(x86##_epu8)((simd_x86_full)(a), (simd_x86_full)(b)))
#else
#define SIMD_ON_LANES_U8XN(neon, x86, a, b, is_deep)                     \
    ((is_deep) ? (simd_u8xn)neon##_u16((uint16x8_t)(a), (uint16x8_t)(b)) \
               : (simd_u8xn)neon##_u8((uint8x16_t)(a), (uint8x16_t)(b)))
#endif

TSR_INLINE simd_u8xn simd_saturating_add_or_sub_u8xn(simd_u8xn a, simd_u8xn b, bool is_deep,
                                                     bool subtracts)
{
    return subtracts ? SIMD_ON_LANES_U8XN(vqsubq, subs, a, b, is_deep)
                     : SIMD_ON_LANES_U8XN(vqaddq, adds, a, b, is_deep);
}

TSR_INLINE simd_u8xn simd_saturating_sub_u8xn(simd_u8xn a, simd_u8xn b)
{
    return simd_saturating_add_or_sub_u8xn(a, b, false, true);
}

#endif
