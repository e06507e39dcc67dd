/* Least, greatest and sum of lanes, for kernels that serve several integer types with one body.
 * Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_REDUCE_H
#define TARSIER_NEON_SIMD_REDUCE_H

/* How to read the bytes of a vector. */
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

/* 64 bytes in order, which is one instruction on AArch64. */
TSR_INLINE uint8x16x4_t simd_load_64_bytes(const uint8_t *bytes)
{
#ifdef SIMD_AARCH64
    return vld1q_u8_x4(bytes);
#else
    return (uint8x16x4_t){
        {vld1q_u8(bytes), vld1q_u8(bytes + 16), vld1q_u8(bytes + 32), vld1q_u8(bytes + 48)}};
#endif
}

#if defined(SIMD_X86) && !defined(__SSE4_1__)
TSR_INLINE __m128i simd_sse2_extreme(__m128i a, __m128i b, simd_lanes lanes, bool greatest)
{
    if (lanes == SIMD_U16)
        return greatest ? _mm_add_epi16(b, _mm_subs_epu16(a, b))
                        : _mm_sub_epi16(a, _mm_subs_epu16(a, b));
    const __m128i flip = _mm_set1_epi32(lanes == SIMD_U32 ? INT32_MIN : 0);
    const __m128i swap = (a ^ b) & _mm_cmpgt_epi32(a ^ flip, b ^ flip);
    return swap ^ (greatest ? b : a);
}
#endif

/* The greater or the lesser of each two lanes. */
TSR_INLINE uint8x16_t simd_extreme(uint8x16_t a, uint8x16_t b, simd_lanes lanes, bool greatest)
{
#ifdef SIMD_X86
#define SIMD_PICK(type)                                            \
    (uint8x16_t)(greatest ? _mm_max_##type((__m128i)a, (__m128i)b) \
                          : _mm_min_##type((__m128i)a, (__m128i)b))
    if (lanes == SIMD_U8)
        return SIMD_PICK(epu8);
    if (lanes == SIMD_S16)
        return SIMD_PICK(epi16);
#ifdef __SSE4_1__
    if (lanes == SIMD_U16)
        return SIMD_PICK(epu16);
    if (lanes == SIMD_U32)
        return SIMD_PICK(epu32);
    return SIMD_PICK(epi32);
#else
    return (uint8x16_t)simd_sse2_extreme((__m128i)a, (__m128i)b, lanes, greatest);
#endif
#else
#define SIMD_PICK(type)                                                                     \
    vreinterpretq_u8_##type(                                                                \
        greatest ? vmaxq_##type(vreinterpretq_##type##_u8(a), vreinterpretq_##type##_u8(b)) \
                 : vminq_##type(vreinterpretq_##type##_u8(a), vreinterpretq_##type##_u8(b)))
    if (lanes == SIMD_U8)
        return greatest ? vmaxq_u8(a, b) : vminq_u8(a, b);
    if (lanes == SIMD_U16)
        return SIMD_PICK(u16);
    if (lanes == SIMD_S16)
        return SIMD_PICK(s16);
    if (lanes == SIMD_U32)
        return SIMD_PICK(u32);
    return SIMD_PICK(s32);
#endif
#undef SIMD_PICK
}

/* The bytes moved towards lane 0 by a literal count; what comes in at the top is undefined. */
#ifdef SIMD_X86
#define SIMD_MOVE_DOWN(v, bytes) ((uint8x16_t)_mm_srli_si128((__m128i)(v), bytes))
#else
#define SIMD_MOVE_DOWN(v, bytes) vextq_u8(v, v, bytes)
#endif

/* The greatest or the least of all lanes; for SIMD_U32, its bits. */
TSR_INLINE int32_t simd_extreme_across(uint8x16_t v, simd_lanes lanes, bool greatest)
{
#ifdef SIMD_AARCH64
#define SIMD_ACROSS(type, vector) \
    (int32_t)(greatest ? vmaxvq_##type(vector) : vminvq_##type(vector))
    if (lanes == SIMD_U8)
        return SIMD_ACROSS(u8, v);
    if (lanes == SIMD_U16)
        return SIMD_ACROSS(u16, vreinterpretq_u16_u8(v));
    if (lanes == SIMD_S16)
        return SIMD_ACROSS(s16, vreinterpretq_s16_u8(v));
    if (lanes == SIMD_U32)
        return SIMD_ACROSS(u32, vreinterpretq_u32_u8(v));
    return SIMD_ACROSS(s32, vreinterpretq_s32_u8(v));
#undef SIMD_ACROSS
#else
    v = simd_extreme(v, SIMD_MOVE_DOWN(v, 8), lanes, greatest);
    v = simd_extreme(v, SIMD_MOVE_DOWN(v, 4), lanes, greatest);
    if (simd_lane_bytes(lanes) == 4)
        return vgetq_lane_s32(vreinterpretq_s32_u8(v), 0);
    v = simd_extreme(v, SIMD_MOVE_DOWN(v, 2), lanes, greatest);
    if (lanes == SIMD_U16)
        return vgetq_lane_u16(vreinterpretq_u16_u8(v), 0);
    if (lanes == SIMD_S16)
        return vgetq_lane_s16(vreinterpretq_s16_u8(v), 0);
    return vgetq_lane_u8(simd_extreme(v, SIMD_MOVE_DOWN(v, 1), lanes, greatest), 0);
#endif
}

TSR_INLINE uint32_t simd_sum_across_u8(uint8x16_t v)
{
#if defined(SIMD_X86)
    const __m128i halves = _mm_sad_epu8((__m128i)v, _mm_setzero_si128());
    return (uint32_t)(_mm_cvtsi128_si32(halves) + _mm_extract_epi16(halves, 4));
#elif defined(SIMD_AARCH64)
    return vaddlvq_u8(v);
#else
    const uint32x4_t quarters = vpaddlq_u16(vpaddlq_u8(v));
    const uint32x2_t halves = vadd_u32(vget_low_u32(quarters), vget_high_u32(quarters));
    return vget_lane_u32(vpadd_u32(halves, halves), 0);
#endif
}

#endif
