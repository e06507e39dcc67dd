/* Between masks, whose lanes are all ones or all zeros, and words with a bit for each lane. Part of
 * simd.h. */
#ifndef TARSIER_NEON_SIMD_BITS_H
#define TARSIER_NEON_SIMD_BITS_H

TSR_INLINE uint8x16_t simd_lane_bits_u8x16(void)
{
    return vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
}

/* Two masks as one with lanes half as wide. */
TSR_INLINE uint8x16_t simd_narrow_masks_u16x8(uint16x8_t low, uint16x8_t high)
{
#ifdef SIMD_X86
    return (uint8x16_t)_mm_packs_epi16((__m128i)low, (__m128i)high);
#else
    return vuzpq_u8(vreinterpretq_u8_u16(low), vreinterpretq_u8_u16(high)).val[0];
#endif
}

TSR_INLINE uint16x8_t simd_narrow_masks_u32x4(uint32x4_t low, uint32x4_t high)
{
#ifdef SIMD_X86
    return (uint16x8_t)_mm_packs_epi32((__m128i)low, (__m128i)high);
#else
    return vuzpq_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high)).val[0];
#endif
}

/* Whether any lane of a mask is set. */
TSR_INLINE bool simd_any_u8x16(uint8x16_t mask)
{
#if defined(SIMD_X86)
    return _mm_movemask_epi8((__m128i)mask) != 0;
#elif defined(SIMD_AARCH64)
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpmaxq_u8(mask, mask)), 0) != 0;
#else
    return vget_lane_u64(vreinterpret_u64_u8(vorr_u8(vget_low_u8(mask), vget_high_u8(mask))), 0) !=
           0;
#endif
}

/* Bit i is lane i. */
TSR_INLINE uint32_t simd_movemask_u8x16(uint8x16_t mask)
{
#if defined(SIMD_X86)
    return (uint32_t)_mm_movemask_epi8((__m128i)mask);
#else
    const uint8x16_t bits = vandq_u8(mask, simd_lane_bits_u8x16());
    const uint8x8_t pairs = vpadd_u8(vget_low_u8(bits), vget_high_u8(bits));
    const uint8x8_t nibbles = vpadd_u8(pairs, pairs);
    return vget_lane_u16(vreinterpret_u16_u8(vpadd_u8(nibbles, nibbles)), 0);
#endif
}

/* Bit i is lane i % 16 of masks[i / 16]. */
TSR_INLINE uint64_t simd_movemask64_u8x16(const uint8x16_t masks[4])
{
#ifdef SIMD_X86
    uint64_t bits = 0;
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        bits |= (uint64_t)(uint32_t)_mm_movemask_epi8((__m128i)masks[i]) << 16 * i;
    return bits;
#else
    uint8x16_t bits[4];
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        bits[i] = vandq_u8(masks[i], simd_lane_bits_u8x16());
#ifdef SIMD_AARCH64
    const uint8x16_t nibbles = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(nibbles, nibbles)), 0);
#else
    uint8x8_t pairs[4];
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        pairs[i] = vpadd_u8(vget_low_u8(bits[i]), vget_high_u8(bits[i]));
    const uint8x8_t bytes = vpadd_u8(vpadd_u8(pairs[0], pairs[1]), vpadd_u8(pairs[2], pairs[3]));
    return vget_lane_u64(vreinterpret_u64_u8(bytes), 0);
#endif
#endif
}

/* The reverse of simd_movemask64_u8x16(). Three rounds of doubling put each byte of `bits` into
 * eight lanes. */
TSR_INLINE void simd_expand_bits64_u8x16(uint64_t bits, uint8x16_t masks[4])
{
    const uint8x16_t once = vreinterpretq_u8_u64(vdupq_n_u64(bits));
    const uint16x8_t twice = vreinterpretq_u16_u8(vzipq_u8(once, once).val[0]);
    const uint16x8x2_t fourfold = vzipq_u16(twice, twice);
    SIMD_FOR_EACH_HALF (half) {
        const uint32x4_t part = vreinterpretq_u32_u16(fourfold.val[half]);
        const uint32x4x2_t eightfold = vzipq_u32(part, part);
        SIMD_FOR_EACH_HALF (quarter)
            masks[2 * half + quarter] =
                vtstq_u8(vreinterpretq_u8_u32(eightfold.val[quarter]), simd_lane_bits_u8x16());
    }
}

/* The top `bits` (a literal) of each lane of `kept`, followed by the top of `shifted`. */
#ifdef SIMD_X86
#define SIMD_SHIFT_RIGHT_INSERT_U8X16(kept, shifted, bits) \
    (((kept) & (uint8_t)(0xFF00 >> (bits))) | (shifted) >> (bits))
#else
#define SIMD_SHIFT_RIGHT_INSERT_U8X16(kept, shifted, bits) vsriq_n_u8(kept, shifted, bits)
#endif

#endif
