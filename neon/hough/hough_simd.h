/* Vector helpers of the Hough kernels: population counts under several masks at once. */
#ifndef TARSIER_NEON_HOUGH_HOUGH_SIMD_H
#define TARSIER_NEON_HOUGH_HOUGH_SIMD_H

#include "neon/neon.h"

/* How many updates to keep in flight by hand: ARMv7 has few registers, and x86 reorders by itself
 * and adds to memory in one instruction. */
#if defined(SIMD_AARCH64)
#define SIMD_SCATTER_DEPTH 4
#else
#define SIMD_SCATTER_DEPTH 1
#endif

#define SIMD_POPCOUNTS 12

/* Masks of 64 bits, whose halves lie in the same lane of two vectors. In odd lanes the high half
 * comes first, to meet a word that is repeated as a whole. */
typedef struct simd_popcount_masks {
    uint32_t halves[2][SIMD_POPCOUNTS];
} simd_popcount_masks;

/* Each count is the sum of the four bytes of a 32-bit lane. */
typedef struct simd_popcounts {
#ifdef __AVX2__
    __m256i front;
    __m128i back;
#else
    uint8x16_t parts[SIMD_POPCOUNTS / 4];
#endif
} simd_popcounts;

TSR_INLINE void simd_flip_mask_bit(simd_popcount_masks *masks, uint32_t mask, uint32_t bit)
{
    masks->halves[(bit / 32 + mask) % 2][mask] ^= UINT32_C(1) << bit % 32;
}

#ifdef __AVX2__
TSR_INLINE __m256i simd_x86_popcount(__m256i v)
{
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(15);
    return _mm256_add_epi8(_mm256_shuffle_epi8(counts, v & nibble),
                           _mm256_shuffle_epi8(counts, _mm256_srli_epi16(v, 4) & nibble));
}
#endif

TSR_INLINE uint32x4x3_t simd_load_three_u32x4(const uint32_t *from)
{
#ifdef SIMD_AARCH64
    return vld1q_u32_x3(from);
#else
    return (uint32x4x3_t){{vld1q_u32(from), vld1q_u32(from + 4), vld1q_u32(from + 8)}};
#endif
}

/* The set bits in each byte of a and b together. */
TSR_INLINE uint8x16_t simd_add_popcounts_u32x4(uint32x4_t a, uint32x4_t b)
{
#ifdef SIMD_X86
    a -= a >> 1 & 0x55555555;
    b -= b >> 1 & 0x55555555;
    const uint32x4_t nibbles =
        (a & 0x33333333) + (a >> 2 & 0x33333333) + (b & 0x33333333) + (b >> 2 & 0x33333333);
    return (uint8x16_t)((nibbles & 0x0F0F0F0F) + (nibbles >> 4 & 0x0F0F0F0F));
#else
    return vcntq_u8(vreinterpretq_u8_u32(a)) + vcntq_u8(vreinterpretq_u8_u32(b));
#endif
}

/* How many bits the word shares with each mask. */
TSR_INLINE simd_popcounts simd_masked_popcounts(const uint64_t *word,
                                                const simd_popcount_masks *masks)
{
#ifdef __AVX2__
    /* The second of the three vectors ends the first halves and starts the others. */
    const __m256i *vectors = (const void *)masks;
    const __m256i straight = _mm256_set1_epi64x((int64_t)*word);
    const __m256i swapped = _mm256_shuffle_epi32(straight, 0xB1);
    const __m256i first = simd_x86_popcount(simd_x86_load(vectors) & straight);
    const __m256i second =
        simd_x86_popcount(simd_x86_load(vectors + 1) & _mm256_blend_epi32(straight, swapped, 0xF0));
    const __m256i third = simd_x86_popcount(simd_x86_load(vectors + 2) & swapped);
    return (simd_popcounts){
        _mm256_add_epi8(first, _mm256_permute2x128_si256(second, third, 0x21)),
        _mm_add_epi8(_mm256_castsi256_si128(second), _mm256_extracti128_si256(third, 1))};
#else
    const uint32x4_t straight = vreinterpretq_u32_u64(vld1q_dup_u64(word));
    const uint32x4_t swapped = vrev64q_u32(straight);
    const uint32x4x3_t first = simd_load_three_u32x4(masks->halves[0]);
    const uint32x4x3_t second = simd_load_three_u32x4(masks->halves[1]);
    simd_popcounts tallies;
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_POPCOUNTS / 4; i++)
        tallies.parts[i] =
            simd_add_popcounts_u32x4(first.val[i] & straight, second.val[i] & swapped);
    return tallies;
#endif
}

/* Adds the four bytes of each lane to `sums`. */
TSR_INLINE uint32x4_t simd_quad_accumulate_u8x16(uint32x4_t sums, uint8x16_t v)
{
#if defined(__AVX2__)
    const __m128i pairs = _mm_maddubs_epi16((__m128i)v, _mm_set1_epi8(1));
    return sums + (uint32x4_t)_mm_madd_epi16(pairs, _mm_set1_epi16(1));
#elif defined(SIMD_X86)
    const __m128i pairs = (__m128i)simd_pairwise_accumulate_u8x16(vdupq_n_u16(0), v);
    return sums + (uint32x4_t)_mm_madd_epi16(pairs, _mm_set1_epi16(1));
#else
    return vpadalq_u16(sums, vpaddlq_u8(v));
#endif
}

TSR_INLINE void simd_accumulate_popcounts(uint32_t *sums, simd_popcounts tallies)
{
#ifdef __AVX2__
    const __m256i pairs = _mm256_maddubs_epi16(tallies.front, _mm256_set1_epi8(1));
    const __m256i counts = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
    simd_x86_store(sums, _mm256_add_epi32(simd_x86_load(sums), counts));
    vst1q_u32(sums + 8, simd_quad_accumulate_u8x16(vld1q_u32(sums + 8), (uint8x16_t)tallies.back));
#else
    uint32x4_t totals[SIMD_POPCOUNTS / 4];
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_POPCOUNTS / 4; i++)
        totals[i] = simd_quad_accumulate_u8x16(vld1q_u32(sums + 4 * i), tallies.parts[i]);
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_POPCOUNTS / 4; i++)
        vst1q_u32(sums + 4 * i, totals[i]);
#endif
}

/* For each of eight pairs of vectors, in how many lanes the two share a set bit. */
TSR_INLINE void simd_count_overlaps_u16x8(const uint16x8_t a[8], const uint16x8_t b[8],
                                          uint8_t *counts)
{
#if defined(SIMD_X86)
    const __m128i zero = _mm_setzero_si128();
    __m128i sums[4]; /* 255 for each lane that shares none */
    TSR_UNROLL
    for (size_t i = 0; i < 8; i += 2)
        sums[i / 2] =
            _mm_sad_epu8(_mm_packs_epi16(_mm_cmpeq_epi16((__m128i)(a[i] & b[i]), zero),
                                         _mm_cmpeq_epi16((__m128i)(a[i + 1] & b[i + 1]), zero)),
                         zero);
    const uint16x8_t all = (uint16x8_t)_mm_packs_epi32(_mm_packs_epi32(sums[0], sums[1]),
                                                       _mm_packs_epi32(sums[2], sums[3]));
    _mm_storel_epi64((void *)counts, _mm_packus_epi16((__m128i)((all + 8) & 0xFF), zero));
#elif defined(SIMD_AARCH64)
    uint16x8_t sums[4];
    TSR_UNROLL
    for (size_t i = 0; i < 8; i += 2)
        sums[i / 2] = vpaddq_u16(vtstq_u16(a[i], b[i]), vtstq_u16(a[i + 1], b[i + 1]));
    vst1_u8(counts,
            -vmovn_u16(vpaddq_u16(vpaddq_u16(sums[0], sums[1]), vpaddq_u16(sums[2], sums[3]))));
#else
    uint8x8_t sums[4];
    TSR_UNROLL
    for (size_t i = 0; i < 8; i += 2)
        sums[i / 2] =
            vpadd_u8(vmovn_u16(vtstq_u16(a[i], b[i])), vmovn_u16(vtstq_u16(a[i + 1], b[i + 1])));
    vst1_u8(counts, -vpadd_u8(vpadd_u8(sums[0], sums[1]), vpadd_u8(sums[2], sums[3])));
#endif
}

#endif
