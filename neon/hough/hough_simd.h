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

/* Masks of 64 bits, whose halves lie in the same lane of two vectors. */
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
    masks->halves[bit / 32][mask] ^= UINT32_C(1) << bit % 32;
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
#elif defined(SIMD_ARMV7) && !defined(__clang__)
    /* No intrinsic moves three vectors in one instruction. */
    uint32x4x3_t loaded;
    __asm__("vldm %m1, %h0" : "=w"(loaded) : "Q"(*(const uint32_t(*)[12])from));
    return loaded;
#else
    uint32x4x3_t loaded;
    TSR_UNROLL
    for (size_t i = 0; i < 3; i++) {
        loaded.val[i] = vld1q_u32(from);
        if (i < 2)
            SIMD_POST_INCREMENT(from, 4);
    }
    return loaded;
#endif
}

/* The set bits in each byte. */
TSR_INLINE uint8x16_t simd_popcount_u32x4(uint32x4_t v)
{
    return vcntq_u8(vreinterpretq_u8_u32(v));
}

/* Each half of a word, in all lanes. */
TSR_INLINE uint32x4x2_t simd_load_dup_halves_u32x4(const uint64_t *word)
{
#ifdef SIMD_AARCH64
    return vld2q_dup_u32((const void *)word);
#elif defined(SIMD_X86)
    return (uint32x4x2_t){{vdupq_n_u32((uint32_t)*word), vdupq_n_u32((uint32_t)(*word >> 32))}};
#else
    const uint32x2_t halves = vreinterpret_u32_u64(vld1_u64(word));
    return (uint32x4x2_t){{vdupq_lane_u32(halves, 0), vdupq_lane_u32(halves, 1)}};
#endif
}

/* The set bits in each byte of word & mask, with the bytes of the two halves added. */
TSR_INLINE uint8x16_t simd_popcount_halves_u32x4(uint32x4x2_t word, uint32x4_t low_mask,
                                                 uint32x4_t high_mask, bool are_disjoint)
{
    const uint32x4_t high = word.val[1] & high_mask;
    if (!are_disjoint)
        return simd_popcount_u32x4(word.val[0] & low_mask) + simd_popcount_u32x4(high);
#ifdef SIMD_X86
    return simd_popcount_u32x4((word.val[0] & low_mask) | high);
#else
    return simd_popcount_u32x4(vbslq_u32(low_mask, word.val[0], high));
#endif
}

/* How many bits the word shares with each mask. If the two halves of every mask have no bit in
 * common, one count serves both. */
TSR_INLINE simd_popcounts simd_masked_popcounts(const uint64_t *word,
                                                const simd_popcount_masks *masks, bool are_disjoint)
{
#ifdef __AVX2__
    const __m256i words[2] = {_mm256_set1_epi32((int32_t)*word),
                              _mm256_set1_epi32((int32_t)(*word >> 32))};
    const __m256i low = simd_x86_load(masks->halves[0]) & words[0];
    const __m256i high = simd_x86_load(masks->halves[1]) & words[1];
    const uint32x4x2_t halves = {{(uint32x4_t)_mm256_castsi256_si128(words[0]),
                                  (uint32x4_t)_mm256_castsi256_si128(words[1])}};
    return (simd_popcounts){
        are_disjoint ? simd_x86_popcount(low | high)
                     : _mm256_add_epi8(simd_x86_popcount(low), simd_x86_popcount(high)),
        (__m128i)simd_popcount_halves_u32x4(halves, vld1q_u32(masks->halves[0] + 8),
                                            vld1q_u32(masks->halves[1] + 8), are_disjoint)};
#else
    const uint32x4x2_t halves = simd_load_dup_halves_u32x4(word);
    const uint32x4x3_t low = simd_load_three_u32x4(masks->halves[0]);
    const uint32x4x3_t high = simd_load_three_u32x4(masks->halves[1]);
    simd_popcounts tallies;
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_POPCOUNTS / 4; i++)
        tallies.parts[i] =
            simd_popcount_halves_u32x4(halves, low.val[i], high.val[i], are_disjoint);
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
#elif defined(SIMD_AARCH64)
    /* Additions that do not overwrite an operand, which GCC would first copy out of its triple. */
    const uint32x4x3_t before = vld1q_u32_x3(sums);
    const uint16x8_t front = vpaddlq_u8(vpaddq_u8(tallies.parts[0], tallies.parts[1]));
    const uint32x4_t back = vpaddlq_u16(vpaddlq_u8(tallies.parts[2]));
    const uint32x4x3_t after = {{vaddw_u16(before.val[0], vget_low_u16(front)),
                                 vaddw_high_u16(before.val[1], front), before.val[2] + back}};
    vst1q_u32_x3(sums, after);
#elif defined(SIMD_ARMV7) && !defined(__clang__)
    /* In one piece, since GCC would copy each vector out of its triple and back. */
    __asm__("vldm %m0, {d0-d5}\n\t"
            "vpadal.u16 q0, %q1\n\t"
            "vpadal.u16 q1, %q2\n\t"
            "vpadal.u16 q2, %q3\n\t"
            "vstm %m0, {d0-d5}"
            : "+Q"(*(uint32_t(*)[SIMD_POPCOUNTS])sums)
            : "w"(vpaddlq_u8(tallies.parts[0])), "w"(vpaddlq_u8(tallies.parts[1])),
              "w"(vpaddlq_u8(tallies.parts[2]))
            : "d0", "d1", "d2", "d3", "d4", "d5");
#else
    const uint32x4x3_t before = simd_load_three_u32x4(sums);
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_POPCOUNTS / 4; i++) {
        vst1q_u32(sums, simd_quad_accumulate_u8x16(before.val[i], tallies.parts[i]));
        SIMD_POST_INCREMENT(sums, 4);
    }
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
