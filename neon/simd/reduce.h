/* Least, greatest and sum of the vectors of lanes.h. Part of simd.h. */
#ifndef TARSIER_NEON_SIMD_REDUCE_H
#define TARSIER_NEON_SIMD_REDUCE_H

#if defined(SIMD_X86) && !defined(__SSE4_1__)
TSR_INLINE __m128i simd_x86_min_or_max(__m128i a, __m128i b, simd_lane_type lanes, bool greatest)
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
TSR_INLINE simd_u8xn simd_min_or_max_u8xn(simd_u8xn a, simd_u8xn b, simd_lane_type lanes,
                                          bool greatest)
{
#ifdef SIMD_X86
#define SIMD_PICK(type)                                                                \
    (simd_u8xn)(greatest ? SIMD_X86_MM(max_##type)((simd_x86_full)a, (simd_x86_full)b) \
                         : SIMD_X86_MM(min_##type)((simd_x86_full)a, (simd_x86_full)b))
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
    return (simd_u8xn)simd_x86_min_or_max((__m128i)a, (__m128i)b, lanes, greatest);
#endif
#else
#define SIMD_PICK(type, vector) \
    (simd_u8xn)(greatest ? vmaxq_##type((vector)a, (vector)b) : vminq_##type((vector)a, (vector)b))
    if (lanes == SIMD_U8)
        return SIMD_PICK(u8, uint8x16_t);
    if (lanes == SIMD_U16)
        return SIMD_PICK(u16, uint16x8_t);
    if (lanes == SIMD_S16)
        return SIMD_PICK(s16, int16x8_t);
    if (lanes == SIMD_U32)
        return SIMD_PICK(u32, uint32x4_t);
    return SIMD_PICK(s32, int32x4_t);
#endif
#undef SIMD_PICK
}

/* The first 16 bytes moved down by a literal count; what comes in at the top is undefined. */
#if defined(__AVX2__)
#define SIMD_SHIFT_BYTES_DOWN_U8XN(v, bytes) ((simd_u8xn)_mm256_srli_si256((__m256i)(v), bytes))
#elif defined(SIMD_X86)
#define SIMD_SHIFT_BYTES_DOWN_U8XN(v, bytes) ((simd_u8xn)_mm_srli_si128((__m128i)(v), bytes))
#else
#define SIMD_SHIFT_BYTES_DOWN_U8XN(v, bytes) \
    ((simd_u8xn)vextq_u8((uint8x16_t)(v), (uint8x16_t)(v), bytes))
#endif

/* The greatest or the least of all lanes; for SIMD_U32, its bits. */
TSR_INLINE int32_t simd_reduce_min_or_max_u8xn(simd_u8xn v, simd_lane_type lanes, bool greatest)
{
#ifdef SIMD_AARCH64
#define SIMD_ACROSS(type, vector) \
    (int32_t)(greatest ? vmaxvq_##type((vector)v) : vminvq_##type((vector)v))
    if (lanes == SIMD_U8)
        return SIMD_ACROSS(u8, uint8x16_t);
    if (lanes == SIMD_U16)
        return SIMD_ACROSS(u16, uint16x8_t);
    if (lanes == SIMD_S16)
        return SIMD_ACROSS(s16, int16x8_t);
    if (lanes == SIMD_U32)
        return SIMD_ACROSS(u32, uint32x4_t);
    return SIMD_ACROSS(s32, int32x4_t);
#undef SIMD_ACROSS
#else
#ifdef __AVX2__
    v = simd_min_or_max_u8xn(v, (simd_u8xn)_mm256_permute4x64_epi64((__m256i)v, 0x4E), lanes,
                             greatest);
#endif
    v = simd_min_or_max_u8xn(v, SIMD_SHIFT_BYTES_DOWN_U8XN(v, 8), lanes, greatest);
    v = simd_min_or_max_u8xn(v, SIMD_SHIFT_BYTES_DOWN_U8XN(v, 4), lanes, greatest);
    if (simd_lane_bytes(lanes) == 4)
        return ((simd_s32xn)v)[0];
    v = simd_min_or_max_u8xn(v, SIMD_SHIFT_BYTES_DOWN_U8XN(v, 2), lanes, greatest);
    if (lanes == SIMD_U8)
        return simd_min_or_max_u8xn(v, SIMD_SHIFT_BYTES_DOWN_U8XN(v, 1), lanes, greatest)[0];
    const uint16_t first = ((simd_u16xn)v)[0];
    return lanes == SIMD_S16 ? (int16_t)first : first;
#endif
}

TSR_INLINE uint32_t simd_reduce_add_u8xn(simd_u8xn v)
{
#if defined(SIMD_X86)
    const simd_x86_full parts = SIMD_X86_MM(sad_epu8)((simd_x86_full)v, (simd_x86_full){0});
    uint32_t sum = 0;
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_FULL_BYTES / 8; i++)
        sum += (uint32_t)parts[i];
    return sum;
#elif defined(SIMD_AARCH64)
    return vaddlvq_u8((uint8x16_t)v);
#else
    const uint32x4_t quarters = vpaddlq_u16(vpaddlq_u8((uint8x16_t)v));
    const uint32x2_t halves = vadd_u32(vget_low_u32(quarters), vget_high_u32(quarters));
    return vget_lane_u32(vpadd_u32(halves, halves), 0);
#endif
}

TSR_INLINE int64_t simd_reduce_add_s32xn(simd_s32xn v)
{
#if defined(SIMD_X86)
    const simd_x86_full signs = (simd_x86_full)(v >> 31);
    const simd_x86_full parts = SIMD_X86_MM(unpacklo_epi32)((simd_x86_full)v, signs) +
                                SIMD_X86_MM(unpackhi_epi32)((simd_x86_full)v, signs);
    int64_t sum = 0;
    TSR_UNROLL
    for (size_t i = 0; i < SIMD_FULL_BYTES / 8; i++)
        sum += parts[i];
    return sum;
#elif defined(SIMD_AARCH64)
    return vaddlvq_s32(v);
#else
    const int64x2_t halves = vpaddlq_s32(v);
    return vget_lane_s64(vadd_s64(vget_low_s64(halves), vget_high_s64(halves)), 0);
#endif
}

#endif
