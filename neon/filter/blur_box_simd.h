/* Vector helpers of the box blur: prefix sums of interleaved channels, and the division. */
#ifndef TARSIER_NEON_FILTER_BLUR_BOX_SIMD_H
#define TARSIER_NEON_FILTER_BLUR_BOX_SIMD_H

#include "neon/neon.h"

/* Moves every lane up by a literal count; zeros come in. */
#ifdef SIMD_X86
#define SIMD_SHIFT_LANES_UP_U16X8(v, lanes) ((uint16x8_t)_mm_slli_si128((__m128i)(v), 2 * (lanes)))
#else
#define SIMD_SHIFT_LANES_UP_U16X8(v, lanes) vextq_u16(vdupq_n_u16(0), v, 8 - (lanes))
#endif

/* Adds to each lane all earlier ones of its channel, of which there are 1, 3 or 4. */
TSR_INLINE uint16x8_t simd_prefix_sum_u16x8(uint16x8_t v, size_t channels)
{
    if (channels == 3) {
        v += SIMD_SHIFT_LANES_UP_U16X8(v, 3);
        return v + SIMD_SHIFT_LANES_UP_U16X8(v, 6);
    }
    if (channels == 1) {
        v += SIMD_SHIFT_LANES_UP_U16X8(v, 1);
        v += SIMD_SHIFT_LANES_UP_U16X8(v, 2);
    }
    return v + SIMD_SHIFT_LANES_UP_U16X8(v, 4);
}

/* The last `channels` lanes over and over: what the scan of the next vector has to add. */
TSR_INLINE uint16x8_t simd_dup_last_pixel_u16x8(uint16x8_t v, size_t channels)
{
#if defined(SIMD_X86) && defined(__SSSE3__)
    const uint16x8_t lane = {0, 1, 2, 3, 4, 5, 6, 7};
    const uint16x8_t from = lane % (uint16_t)channels + (uint16_t)(8 - channels);
    return (uint16x8_t)_mm_shuffle_epi8((__m128i)v, (__m128i)(from * 0x202 + 0x100));
#elif defined(SIMD_X86)
    const __m128i high = _mm_unpackhi_epi64((__m128i)v, (__m128i)v);
    if (channels == 3)
        return (uint16x8_t)_mm_shufflehi_epi16(_mm_shufflelo_epi16(high, _MM_SHUFFLE(1, 3, 2, 1)),
                                               _MM_SHUFFLE(2, 1, 3, 2));
    return (uint16x8_t)(channels == 1 ? _mm_shuffle_epi32(_mm_unpackhi_epi16(high, high), 0xFF)
                                      : high);
#else
    const uint16x4_t high = vget_high_u16(v);
    if (channels != 3)
        return channels == 1 ? vdupq_lane_u16(high, 3) : vcombine_u16(high, high);
    const uint8x16_t from = {10, 11, 12, 13, 14, 15, 10, 11, 12, 13, 14, 15, 10, 11, 12, 13};
#ifdef SIMD_AARCH64
    return vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(v), from));
#else
    const uint8x8_t bytes = vreinterpret_u8_u16(high);
    return vreinterpretq_u16_u8(vcombine_u8(vtbl1_u8(bytes, vget_low_u8(from - 8)),
                                            vtbl1_u8(bytes, vget_high_u8(from - 8))));
#endif
#endif
}

#endif
