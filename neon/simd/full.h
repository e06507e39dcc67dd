/* Vectors of the processor's full width, for kernels that treat every lane alike. They are NEON's
 * own types except with AVX2, where they are twice as long. C's operators work on them, lane by
 * lane. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_FULL_H
#define TARSIER_NEON_SIMD_FULL_H

#ifdef __AVX2__
#define SIMD_FULL_BYTES ((size_t)32)
#define SIMD_MM(operation) _mm256_##operation
typedef __m256i simd_x86_full;
typedef uint16_t simd_u16s __attribute__((vector_size(32)));
typedef int32_t simd_s32s __attribute__((vector_size(32)));
typedef float simd_f32s __attribute__((vector_size(32)));
/* In halves, since AVX2 widens those as it loads them. */
typedef struct simd_u8s {
    __m128i halves[2];
} simd_u8s;
#else
#define SIMD_FULL_BYTES ((size_t)16)
typedef uint8x16_t simd_u8s;
typedef uint16x8_t simd_u16s;
typedef int32x4_t simd_s32s;
typedef float32x4_t simd_f32s;
#ifdef SIMD_X86
#define SIMD_MM(operation) _mm_##operation
typedef __m128i simd_x86_full;
#endif
#endif

#define SIMD_LANES_16 (SIMD_FULL_BYTES / 2)
#define SIMD_LANES_32 (SIMD_FULL_BYTES / 4)

/* The vectors of 32-bit lanes that eight values fill: one with AVX2, otherwise two. */
#define SIMD_PARTS_OF_8 (8 / SIMD_LANES_32)
#define SIMD_FOR_EACH_PART_OF_8(part)               \
    TSR_UNROLL                                      \
    for (size_t part = 0; (part) < SIMD_PARTS_OF_8; \
         (part)++) /* NOLINT(bugprone-macro-parentheses) */

/* Steps of two vectors of bytes halve the cost of a loop, and let loads and stores pair up. With
 * AVX2 one vector is that long. */
#define SIMD_STEP ((size_t)32)
#define SIMD_STEP_VECTORS (SIMD_STEP / SIMD_FULL_BYTES)

#ifdef SIMD_X86
TSR_INLINE simd_x86_full simd_x86_load(const void *from)
{
    simd_x86_full v;
    __builtin_memcpy(&v, from, sizeof v);
    return v;
}

TSR_INLINE void simd_x86_store(void *to, simd_x86_full v)
{
    __builtin_memcpy(to, &v, sizeof v);
}
#endif

TSR_INLINE simd_u8s simd_load_u8s(const uint8_t *from)
{
#ifdef __AVX2__
    return (simd_u8s){{(__m128i)vld1q_u8(from), (__m128i)vld1q_u8(from + 16)}};
#else
    return vld1q_u8(from);
#endif
}

TSR_INLINE simd_u16s simd_load_u16s(const uint16_t *from)
{
#ifdef SIMD_X86
    return (simd_u16s)simd_x86_load(from);
#else
    return vld1q_u16(from);
#endif
}

TSR_INLINE simd_s32s simd_load_s32s(const int32_t *from)
{
#ifdef SIMD_X86
    return (simd_s32s)simd_x86_load(from);
#else
    return vld1q_s32(from);
#endif
}

TSR_INLINE simd_f32s simd_load_f32s(const float *from)
{
#ifdef SIMD_X86
    return (simd_f32s)simd_x86_load(from);
#else
    return vld1q_f32(from);
#endif
}

/* Vector `index` of the values, widened. AArch64 reads both vectors of the eight that it lies in.
 */
TSR_INLINE simd_s32s simd_load_wide_s16(const int16_t *values, size_t index)
{
#if defined(__AVX2__)
    return (simd_s32s)_mm256_cvtepi16_epi32((__m128i)vld1q_s16(values + 8 * index));
#elif defined(SIMD_X86)
    return simd_widen_s16((int16x8_t)_mm_loadl_epi64((const void *)(values + 4 * index)), 0);
#elif defined(SIMD_ARMV7)
    return vmovl_s16(vld1_s16(values + 4 * index));
#else
    return simd_widen_s16(vld1q_s16(values + index / 2 * 8), index % 2);
#endif
}

TSR_INLINE void simd_store_u16s(uint16_t *to, simd_u16s v)
{
#ifdef SIMD_X86
    simd_x86_store(to, (simd_x86_full)v);
#else
    vst1q_u16(to, v);
#endif
}

TSR_INLINE void simd_store_s32s(int32_t *to, simd_s32s v)
{
#ifdef SIMD_X86
    simd_x86_store(to, (simd_x86_full)v);
#else
    vst1q_s32(to, v);
#endif
}

TSR_INLINE void simd_store_f32s(float *to, simd_f32s v)
{
#ifdef SIMD_X86
    simd_x86_store(to, (simd_x86_full)v);
#else
    vst1q_f32(to, v);
#endif
}

TSR_INLINE simd_u16s simd_dup_u16s(uint16_t value)
{
#ifdef SIMD_X86
    return (simd_u16s)SIMD_MM(set1_epi16)((int16_t)value);
#else
    return vdupq_n_u16(value);
#endif
}

TSR_INLINE simd_f32s simd_dup_f32s(float value)
{
#ifdef SIMD_X86
    return (simd_f32s)SIMD_MM(set1_ps)(value);
#else
    return vdupq_n_f32(value);
#endif
}

TSR_INLINE simd_u16s simd_widen_u8s(simd_u8s v, size_t half)
{
#ifdef __AVX2__
    return (simd_u16s)_mm256_cvtepu8_epi16(v.halves[half]);
#else
    return simd_widen_u8(v, half);
#endif
}

/* a + b */
TSR_INLINE simd_u16s simd_add_wide_u8s(simd_u8s a, simd_u8s b, size_t half)
{
#ifdef __AVX2__
    return simd_widen_u8s(a, half) + simd_widen_u8s(b, half);
#else
    return simd_add_wide_u8(a, b, half);
#endif
}

/* a - b, wrapping */
TSR_INLINE simd_u16s simd_sub_wide_u8s(simd_u8s a, simd_u8s b, size_t half)
{
#ifdef __AVX2__
    return simd_widen_u8s(a, half) - simd_widen_u8s(b, half);
#else
    return (simd_u16s)simd_sub_wide_u8(a, b, half);
#endif
}

/* a - b, wrapping, for a vector of bytes at each place. With AVX2 a half is every other eight of
 * them, which is quicker than widening in order; simd_store_dealt_u16s() restores the order. */
TSR_INLINE simd_u16s simd_sub_dealt_u8s(const uint8_t *a, const uint8_t *b, size_t half)
{
#ifdef __AVX2__
    const __m256i pairs = half ? _mm256_unpackhi_epi8(simd_x86_load(a), simd_x86_load(b))
                               : _mm256_unpacklo_epi8(simd_x86_load(a), simd_x86_load(b));
    return (simd_u16s)_mm256_maddubs_epi16(pairs, _mm256_set1_epi16(1 - (1 << 8)));
#else
    return simd_sub_wide_u8s(simd_load_u8s(a), simd_load_u8s(b), half);
#endif
}

TSR_INLINE void simd_store_dealt_u16s(uint16_t *to, const simd_u16s halves[2])
{
    SIMD_FOR_EACH_HALF (half) {
#ifdef __AVX2__
        _mm256_storeu2_m128i((void *)(to + 8 * half + 16), (void *)(to + 8 * half),
                             (__m256i)halves[half]);
#else
        simd_store_u16s(to + 8 * half, halves[half]);
#endif
    }
}

/* sum + v * weight */
TSR_INLINE simd_u16s simd_mla_wide_u8s(simd_u16s sum, simd_u8s v, uint8_t weight, size_t half)
{
#ifdef SIMD_X86
    return sum + simd_widen_u8s(v, half) * weight;
#else
    return weight == 1 ? vaddw_u8(sum, SIMD_HALF(u8, v, half))
                       : simd_mla_wide_u8(sum, v, weight, half);
#endif
}

/* v << 7 */
TSR_INLINE simd_u16s simd_widen_to_q7_u8s(simd_u8s v, size_t half)
{
#ifdef SIMD_X86
    return simd_widen_u8s(v, half) << 7;
#else
    return vshll_n_u8(SIMD_HALF(u8, v, half), 7);
#endif
}

/* sum + v, with the lanes of v taken as signed */
TSR_INLINE simd_s32s simd_add_wide_signed_u16s(simd_s32s sum, simd_u16s v, size_t half)
{
#if defined(__AVX2__)
    return sum + (simd_s32s)_mm256_cvtepi16_epi32(half ? _mm256_extracti128_si256((__m256i)v, 1)
                                                       : _mm256_castsi256_si128((__m256i)v));
#elif defined(SIMD_X86)
    return sum + simd_widen_s16((int16x8_t)v, half);
#else
    return vaddw_s16(sum, SIMD_HALF(s16, vreinterpretq_s16_u16(v), half));
#endif
}

/* Adds two of the products a * b, with the lanes taken as signed, to each lane of `sum`. Which two
 * depends on the processor. */
TSR_INLINE simd_s32s simd_add_signed_products_u16s(simd_s32s sum, simd_u16s a, simd_u16s b)
{
#ifdef SIMD_X86
    return sum + (simd_s32s)SIMD_MM(madd_epi16)((simd_x86_full)a, (simd_x86_full)b);
#else
    const int16x8_t left = vreinterpretq_s16_u16(a);
    const int16x8_t right = vreinterpretq_s16_u16(b);
    sum = SIMD_LONG_SUM(vmlal, s16, sum, left, right, 0);
    return SIMD_LONG_SUM(vmlal, s16, sum, left, right, 1);
#endif
}

/* sum + v * weight */
TSR_INLINE simd_u16s simd_mla_u16s(simd_u16s sum, simd_u16s v, uint16_t weight)
{
#ifdef SIMD_X86
    return sum + v * weight;
#else
    /* Hidden from the compiler, which would turn a constant into a chain of shifts and adds. */
    uint16x8_t weights = vdupq_n_u16(weight);
    __asm__("" : "+w"(weights));
    return vmlaq_u16(sum, v, weights);
#endif
}

/* a + b * weight, with the lanes taken as signed */
TSR_INLINE simd_s32s simd_add_weighted_signed_u16s(simd_u16s a, simd_u16s b, int16_t weight,
                                                   size_t half)
{
#ifdef __AVX2__
    const simd_s32s zero = {0};
    return simd_add_wide_signed_u16s(simd_add_wide_signed_u16s(zero, b, half) * weight, a, half);
#else
    return simd_add_weighted_s16((int16x8_t)a, (int16x8_t)b, weight, half);
#endif
}

/* (a + b + 1) >> 1, without overflow */
TSR_INLINE simd_u16s simd_mean_up_u16s(simd_u16s a, simd_u16s b)
{
#ifdef SIMD_X86
    return (simd_u16s)SIMD_MM(avg_epu16)((simd_x86_full)a, (simd_x86_full)b);
#else
    return vrhaddq_u16(a, b);
#endif
}

/* (a + b) >> 1, without overflow */
TSR_INLINE simd_u16s simd_mean_down_u16s(simd_u16s a, simd_u16s b)
{
#ifdef SIMD_X86
    return ~simd_mean_up_u16s(~a, ~b);
#else
    return vhaddq_u16(a, b);
#endif
}

/* (a * b + 2^14) >> 15, with the lanes taken as signed; they must not both be -32768 */
TSR_INLINE simd_u16s simd_mul_q15_u16s(simd_u16s a, simd_u16s b)
{
#ifdef __AVX2__
    return (simd_u16s)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
#else
    return (simd_u16s)simd_mul_q15((int16x8_t)a, (int16x8_t)b);
#endif
}

/* (v * multiplier) >> (31 + shift) in 64 bits. Nothing is negative. */
TSR_INLINE simd_s32s simd_mul_shift_s32s(simd_s32s v, int32_t multiplier, int32_t shift)
{
#ifdef SIMD_X86
    const simd_x86_full doubled = SIMD_MM(set1_epi32)((int32_t)((uint32_t)multiplier * 2));
    const simd_x86_full even = SIMD_MM(mul_epu32)((simd_x86_full)v, doubled);
    const simd_x86_full odd =
        SIMD_MM(mul_epu32)(SIMD_MM(srli_epi64)((simd_x86_full)v, 32), doubled);
    const simd_x86_full high = SIMD_MM(srli_epi64)(even, 32) | (odd & -(INT64_C(1) << 32));
    return (simd_s32s)high >> shift;
#else
    return vshlq_s32(vqdmulhq_s32(v, vdupq_n_s32(multiplier)), vdupq_n_s32(-shift));
#endif
}

/* A bit for each of sixteen lanes of mask, which fill two or four vectors. */
TSR_INLINE uint32_t simd_bits_of_16_s32s(const simd_s32s *masks)
{
#ifdef __AVX2__
    return (uint32_t)(_mm256_movemask_ps((__m256)masks[0]) | _mm256_movemask_ps((__m256)masks[1])
                                                                 << 8);
#else
    return simd_mask_to_bits(
        simd_join_masks_u16(simd_join_masks_u32((uint32x4_t)masks[0], (uint32x4_t)masks[1]),
                            simd_join_masks_u32((uint32x4_t)masks[2], (uint32x4_t)masks[3])));
#endif
}

/* Whether any lane of a mask is set. */
TSR_INLINE bool simd_any_s32s(simd_s32s mask)
{
#ifdef __AVX2__
    return _mm256_movemask_ps((__m256)mask) != 0;
#else
    return simd_any_lane((uint8x16_t)mask);
#endif
}

/* Stores two vectors, whose lanes are 255 at most, as bytes. */
TSR_INLINE void simd_store_bytes_u16s(uint8_t *to, simd_u16s low, simd_u16s high)
{
#if defined(__AVX2__)
    const __m256i by_halves = _mm256_packus_epi16((__m256i)low, (__m256i)high);
    simd_x86_store(to, _mm256_permute4x64_epi64(by_halves, _MM_SHUFFLE(3, 1, 2, 0)));
#elif defined(SIMD_X86)
    simd_x86_store(to, _mm_packus_epi16((__m128i)low, (__m128i)high));
#else
    vst1q_u8(to, simd_low_bytes_s16(vreinterpretq_s16_u16(low), vreinterpretq_s16_u16(high)));
#endif
}

/* The same after a rounding shift right by a literal. Adding the half must not overflow. */
#ifdef SIMD_X86
#define SIMD_STORE_ROUNDED_U16S(to, low, high, bits)                 \
    simd_store_bytes_u16s(to, ((low) + (1 << ((bits)-1))) >> (bits), \
                          ((high) + (1 << ((bits)-1))) >> (bits))
#else
#define SIMD_STORE_ROUNDED_U16S(to, low, high, bits) \
    vst1q_u8(to, vcombine_u8(vrshrn_n_u16(low, bits), vrshrn_n_u16(high, bits)))
#endif

/* Stores four vectors as bytes, held to 0 .. 255. */
TSR_INLINE void simd_store_saturated_s32s(uint8_t *to, const simd_s32s v[4])
{
#ifdef SIMD_X86
    simd_x86_full bytes =
        SIMD_MM(packus_epi16)(SIMD_MM(packs_epi32)((simd_x86_full)v[0], (simd_x86_full)v[1]),
                              SIMD_MM(packs_epi32)((simd_x86_full)v[2], (simd_x86_full)v[3]));
#ifdef __AVX2__
    bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
#endif
    simd_x86_store(to, bytes);
#else
    const uint16x8_t low = vcombine_u16(vqmovun_s32(v[0]), vqmovun_s32(v[1]));
    const uint16x8_t high = vcombine_u16(vqmovun_s32(v[2]), vqmovun_s32(v[3]));
    vst1q_u8(to, vcombine_u8(vqmovn_u16(low), vqmovn_u16(high)));
#endif
}

/* The same for lanes that are 0 .. 255 already. */
TSR_INLINE void simd_store_bytes_s32s(uint8_t *to, const simd_s32s v[4])
{
#ifdef SIMD_AARCH64
    simd_store_bytes_u16s(to, vuzp1q_u16((uint16x8_t)v[0], (uint16x8_t)v[1]),
                          vuzp1q_u16((uint16x8_t)v[2], (uint16x8_t)v[3]));
#else
    simd_store_saturated_s32s(to, v);
#endif
}

#endif
