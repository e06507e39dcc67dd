/* Vectors of the processor's full width, for kernels that treat every lane alike. They are NEON's
 * own types except with AVX2, where they are twice as long. C's operators work on them, lane by
 * lane. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_FULL_H
#define TARSIER_NEON_SIMD_FULL_H

#ifdef __AVX2__
#define SIMD_FULL_BYTES ((size_t)32)
#define SIMD_X86_MM(operation) _mm256_##operation
typedef __m256i simd_x86_full;
typedef uint16_t simd_u16xn __attribute__((vector_size(32)));
typedef int32_t simd_s32xn __attribute__((vector_size(32)));
typedef float simd_f32xn __attribute__((vector_size(32)));
/* Bytes that are about to be widened, which AVX2 does as it loads each half. */
typedef struct simd_u8halves {
    __m128i halves[2];
} simd_u8halves;
#else
#define SIMD_FULL_BYTES ((size_t)16)
typedef uint8x16_t simd_u8halves;
typedef uint16x8_t simd_u16xn;
typedef int32x4_t simd_s32xn;
typedef float32x4_t simd_f32xn;
#ifdef SIMD_X86
#define SIMD_X86_MM(operation) _mm_##operation
typedef __m128i simd_x86_full;
#endif
#endif

#ifdef SIMD_AARCH64
#define SIMD_REGISTERS ((size_t)32)
#else
#define SIMD_REGISTERS ((size_t)16)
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

TSR_INLINE simd_u8halves simd_load_u8halves(const uint8_t *from)
{
#ifdef __AVX2__
    return (simd_u8halves){{(__m128i)vld1q_u8(from), (__m128i)vld1q_u8(from + 16)}};
#else
    return vld1q_u8(from);
#endif
}

TSR_INLINE simd_u16xn simd_load_u16xn(const uint16_t *from)
{
#ifdef SIMD_X86
    return (simd_u16xn)simd_x86_load(from);
#else
    return vld1q_u16(from);
#endif
}

TSR_INLINE simd_s32xn simd_load_s32xn(const int32_t *from)
{
#ifdef SIMD_X86
    return (simd_s32xn)simd_x86_load(from);
#else
    return vld1q_s32(from);
#endif
}

TSR_INLINE simd_f32xn simd_load_f32xn(const float *from)
{
#ifdef SIMD_X86
    return (simd_f32xn)simd_x86_load(from);
#else
    return vld1q_f32(from);
#endif
}

/* Vector `index` of the values, widened. AArch64 reads both vectors of the eight that it lies in.
 */
TSR_INLINE simd_s32xn simd_load_s16_as_s32xn(const int16_t *values, size_t index)
{
#if defined(__AVX2__)
    return (simd_s32xn)_mm256_cvtepi16_epi32((__m128i)vld1q_s16(values + 8 * index));
#elif defined(SIMD_X86)
    return simd_widen_s16x8((int16x8_t)_mm_loadl_epi64((const void *)(values + 4 * index)), 0);
#elif defined(SIMD_ARMV7)
    return vmovl_s16(vld1_s16(values + 4 * index));
#else
    return simd_widen_s16x8(vld1q_s16(values + index / 2 * 8), index % 2);
#endif
}

TSR_INLINE void simd_store_u16xn(uint16_t *to, simd_u16xn v)
{
#ifdef SIMD_X86
    simd_x86_store(to, (simd_x86_full)v);
#else
    vst1q_u16(to, v);
#endif
}

TSR_INLINE void simd_store_s32xn(int32_t *to, simd_s32xn v)
{
#ifdef SIMD_X86
    simd_x86_store(to, (simd_x86_full)v);
#else
    vst1q_s32(to, v);
#endif
}

TSR_INLINE void simd_store_f32xn(float *to, simd_f32xn v)
{
#ifdef SIMD_X86
    simd_x86_store(to, (simd_x86_full)v);
#else
    vst1q_f32(to, v);
#endif
}

TSR_INLINE simd_u16xn simd_dup_u16xn(uint16_t value)
{
#ifdef SIMD_X86
    return (simd_u16xn)SIMD_X86_MM(set1_epi16)((int16_t)value);
#else
    return vdupq_n_u16(value);
#endif
}

TSR_INLINE simd_f32xn simd_dup_f32xn(float value)
{
#ifdef SIMD_X86
    return (simd_f32xn)SIMD_X86_MM(set1_ps)(value);
#else
    return vdupq_n_f32(value);
#endif
}

TSR_INLINE simd_u16xn simd_widen_u8halves(simd_u8halves v, size_t half)
{
#ifdef __AVX2__
    return (simd_u16xn)_mm256_cvtepu8_epi16(v.halves[half]);
#else
    return simd_widen_u8x16(v, half);
#endif
}

/* a + b */
TSR_INLINE simd_u16xn simd_add_long_u8halves(simd_u8halves a, simd_u8halves b, size_t half)
{
#ifdef __AVX2__
    return simd_widen_u8halves(a, half) + simd_widen_u8halves(b, half);
#else
    return simd_add_long_u8x16(a, b, half);
#endif
}

/* a - b, wrapping */
TSR_INLINE simd_u16xn simd_sub_long_u8halves(simd_u8halves a, simd_u8halves b, size_t half)
{
#ifdef __AVX2__
    return simd_widen_u8halves(a, half) - simd_widen_u8halves(b, half);
#else
    return (simd_u16xn)simd_sub_long_u8x16(a, b, half);
#endif
}

/* sum + v * weight */
TSR_INLINE simd_u16xn simd_mla_long_u8halves(simd_u16xn sum, simd_u8halves v, uint8_t weight,
                                             size_t half)
{
#ifdef SIMD_X86
    return sum + simd_widen_u8halves(v, half) * weight;
#else
    return weight == 1 ? vaddw_u8(sum, SIMD_HALF(u8, v, half))
                       : simd_mla_long_u8x16(sum, v, weight, half);
#endif
}

/* v << 7 */
TSR_INLINE simd_u16xn simd_widen_to_q7_u8halves(simd_u8halves v, size_t half)
{
#ifdef SIMD_X86
    return simd_widen_u8halves(v, half) << 7;
#else
    return vshll_n_u8(SIMD_HALF(u8, v, half), 7);
#endif
}

/* sum + v, with the lanes of v taken as signed */
TSR_INLINE simd_s32xn simd_signed_add_wide_u16xn(simd_s32xn sum, simd_u16xn v, size_t half)
{
#if defined(__AVX2__)
    return sum + (simd_s32xn)_mm256_cvtepi16_epi32(half ? _mm256_extracti128_si256((__m256i)v, 1)
                                                        : _mm256_castsi256_si128((__m256i)v));
#elif defined(SIMD_X86)
    return sum + simd_widen_s16x8((int16x8_t)v, half);
#else
    return vaddw_s16(sum, SIMD_HALF(s16, vreinterpretq_s16_u16(v), half));
#endif
}

/* Adds two of the products a * b, with the lanes taken as signed, to each lane of `sum`. Which two
 * depends on the processor. */
TSR_INLINE simd_s32xn simd_signed_dot_u16xn(simd_s32xn sum, simd_u16xn a, simd_u16xn b)
{
#ifdef SIMD_X86
    return sum + (simd_s32xn)SIMD_X86_MM(madd_epi16)((simd_x86_full)a, (simd_x86_full)b);
#else
    const int16x8_t left = vreinterpretq_s16_u16(a);
    const int16x8_t right = vreinterpretq_s16_u16(b);
    sum = SIMD_LONG_ACCUMULATE(vmlal, s16, sum, left, right, 0);
    return SIMD_LONG_ACCUMULATE(vmlal, s16, sum, left, right, 1);
#endif
}

/* sum + v * weight */
TSR_INLINE simd_u16xn simd_mla_u16xn(simd_u16xn sum, simd_u16xn v, uint16_t weight)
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

/* (a + b + 1) >> 1, without overflow */
TSR_INLINE simd_u16xn simd_rounding_halving_add_u16xn(simd_u16xn a, simd_u16xn b)
{
#ifdef SIMD_X86
    return (simd_u16xn)SIMD_X86_MM(avg_epu16)((simd_x86_full)a, (simd_x86_full)b);
#else
    return vrhaddq_u16(a, b);
#endif
}

/* (a + b) >> 1, without overflow */
TSR_INLINE uint8x16_t simd_halving_add_u8x16(uint8x16_t a, uint8x16_t b)
{
#ifdef SIMD_X86
    return vrhaddq_u8(a, b) - ((a ^ b) & 1);
#else
    return vhaddq_u8(a, b);
#endif
}

TSR_INLINE simd_u16xn simd_halving_add_u16xn(simd_u16xn a, simd_u16xn b)
{
#ifdef SIMD_X86
    return ~simd_rounding_halving_add_u16xn(~a, ~b);
#else
    return vhaddq_u16(a, b);
#endif
}

/* (a * b + 2^14) >> 15, with the lanes taken as signed; they must not both be -32768 */
TSR_INLINE simd_u16xn simd_signed_mul_q15_u16xn(simd_u16xn a, simd_u16xn b)
{
#ifdef __AVX2__
    return (simd_u16xn)_mm256_mulhrs_epi16((__m256i)a, (__m256i)b);
#else
    return (simd_u16xn)simd_mul_q15_s16x8((int16x8_t)a, (int16x8_t)b);
#endif
}

/* (v * multiplier) >> (31 + shift) in 64 bits. Nothing is negative. */
TSR_INLINE simd_s32xn simd_mul_shift_s32xn(simd_s32xn v, int32_t multiplier, int32_t shift)
{
#ifdef SIMD_X86
    const simd_x86_full doubled = SIMD_X86_MM(set1_epi32)((int32_t)((uint32_t)multiplier * 2));
    const simd_x86_full even = SIMD_X86_MM(mul_epu32)((simd_x86_full)v, doubled);
    const simd_x86_full odd =
        SIMD_X86_MM(mul_epu32)(SIMD_X86_MM(srli_epi64)((simd_x86_full)v, 32), doubled);
    const simd_x86_full high = SIMD_X86_MM(srli_epi64)(even, 32) | (odd & -(INT64_C(1) << 32));
    return (simd_s32xn)high >> shift;
#else
    return vshlq_s32(vqdmulhq_s32(v, vdupq_n_s32(multiplier)), vdupq_n_s32(-shift));
#endif
}

/* One half of the lanes, widened. */
TSR_INLINE simd_s32xn simd_widen_u16xn(simd_u16xn v, size_t half)
{
#if defined(__AVX2__)
    return (simd_s32xn)_mm256_cvtepu16_epi32(half ? _mm256_extracti128_si256((__m256i)v, 1)
                                                  : _mm256_castsi256_si128((__m256i)v));
#elif defined(SIMD_X86)
    return (simd_s32xn)SIMD_X86_UNPACK(16, v, _mm_setzero_si128(), half);
#else
    return vreinterpretq_s32_u32(vmovl_u16(SIMD_HALF(u16, v, half)));
#endif
}

/* Two vectors, whose lanes are 0 .. 65535, as one. */
TSR_INLINE simd_u16xn simd_narrow_s32xn(simd_s32xn low, simd_s32xn high)
{
#if defined(__AVX2__)
    return (simd_u16xn)_mm256_permute4x64_epi64(_mm256_packus_epi32((__m256i)low, (__m256i)high),
                                                _MM_SHUFFLE(3, 1, 2, 0));
#elif defined(SIMD_X86)
    return (simd_u16xn)simd_narrow_s32x4(low - 32768, high - 32768) ^ 32768;
#else
    return vreinterpretq_u16_s16(simd_narrow_s32x4(low, high));
#endif
}

/* A bit for each of sixteen lanes of mask, which fill two or four vectors. */
TSR_INLINE uint32_t simd_movemask16_s32xn(const simd_s32xn *masks)
{
#ifdef __AVX2__
    return (uint32_t)(_mm256_movemask_ps((__m256)masks[0]) | _mm256_movemask_ps((__m256)masks[1])
                                                                 << 8);
#else
    return simd_movemask_u8x16(simd_narrow_masks_u16x8(
        simd_narrow_masks_u32x4((uint32x4_t)masks[0], (uint32x4_t)masks[1]),
        simd_narrow_masks_u32x4((uint32x4_t)masks[2], (uint32x4_t)masks[3])));
#endif
}

/* Whether any lane of a mask is set. */
TSR_INLINE bool simd_any_s32xn(simd_s32xn mask)
{
#ifdef __AVX2__
    return _mm256_movemask_ps((__m256)mask) != 0;
#else
    return simd_any_u8x16((uint8x16_t)mask);
#endif
}

/* Stores two vectors, whose lanes are 255 at most, as bytes. */
TSR_INLINE void simd_store_narrow_u16xn(uint8_t *to, simd_u16xn low, simd_u16xn high)
{
#if defined(__AVX2__)
    const __m256i by_halves = _mm256_packus_epi16((__m256i)low, (__m256i)high);
    simd_x86_store(to, _mm256_permute4x64_epi64(by_halves, _MM_SHUFFLE(3, 1, 2, 0)));
#elif defined(SIMD_X86)
    simd_x86_store(to, _mm_packus_epi16((__m128i)low, (__m128i)high));
#else
    vst1q_u8(to, simd_narrow_s16x8(vreinterpretq_s16_u16(low), vreinterpretq_s16_u16(high)));
#endif
}

/* The same after a rounding shift right by a literal. Adding the half must not overflow. */
#ifdef SIMD_X86
#define SIMD_STORE_ROUNDED_U16XN(to, low, high, bits)                  \
    simd_store_narrow_u16xn(to, ((low) + (1 << ((bits)-1))) >> (bits), \
                            ((high) + (1 << ((bits)-1))) >> (bits))
#else
#define SIMD_STORE_ROUNDED_U16XN(to, low, high, bits) \
    vst1q_u8(to, SIMD_ROUND_NARROW_U16X8(low, high, bits))
#endif

/* Stores four vectors as bytes, held to 0 .. 255. */
TSR_INLINE void simd_store_saturated_s32xn(uint8_t *to, const simd_s32xn v[4])
{
#ifdef SIMD_X86
    simd_x86_full bytes = SIMD_X86_MM(packus_epi16)(
        SIMD_X86_MM(packs_epi32)((simd_x86_full)v[0], (simd_x86_full)v[1]),
        SIMD_X86_MM(packs_epi32)((simd_x86_full)v[2], (simd_x86_full)v[3]));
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
TSR_INLINE void simd_store_narrow_s32xn(uint8_t *to, const simd_s32xn v[4])
{
#ifdef SIMD_AARCH64
    simd_store_narrow_u16xn(to, vuzp1q_u16((uint16x8_t)v[0], (uint16x8_t)v[1]),
                            vuzp1q_u16((uint16x8_t)v[2], (uint16x8_t)v[3]));
#else
    simd_store_saturated_s32xn(to, v);
#endif
}

#endif
