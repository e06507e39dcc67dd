/* Fetching and weighing the neighbours of sixteen places. */
#ifndef TARSIER_NEON_GEOMETRY_REMAP_SIMD_H
#define TARSIER_NEON_GEOMETRY_REMAP_SIMD_H

#include "neon/neon.h"

#include <string.h>

/* a * a_weight + b * b_weight, for weights that add up to at most 127. */
TSR_INLINE uint16x8_t simd_dot_long_u8x16(uint8x16_t a, uint8x16_t a_weight, uint8x16_t b,
                                          uint8x16_t b_weight, size_t half)
{
#if !defined(SIMD_X86)
    return SIMD_LONG_ACCUMULATE(vmlal, u8, simd_mul_long_u8x16(a, a_weight, half), b, b_weight,
                                half);
#elif defined(__SSSE3__)
    return (uint16x8_t)_mm_maddubs_epi16(SIMD_X86_UNPACK(8, a, b, half),
                                         SIMD_X86_UNPACK(8, a_weight, b_weight, half));
#else
    return simd_mul_long_u8x16(a, a_weight, half) + simd_mul_long_u8x16(b, b_weight, half);
#endif
}

/* The same for both halves of two rows, each with a left and a right vector of `taps`. */
TSR_INLINE void simd_dot_rows_u8x16(const uint8x16_t taps[4], uint8x16_t left_weight,
                                    uint8x16_t right_weight, uint16x8_t top[2],
                                    uint16x8_t bottom[2], size_t channels)
{
#ifdef SIMD_AARCH64
    /* With the intrinsics, gcc copies sums between the two steps. Colours need the registers more.
     */
    if (channels == 1) {
        __asm__("umull %0.8h, %4.8b, %8.8b\n\t"
                "umull %2.8h, %6.8b, %8.8b\n\t"
                "umull2 %1.8h, %4.16b, %8.16b\n\t"
                "umull2 %3.8h, %6.16b, %8.16b\n\t"
                "umlal %0.8h, %5.8b, %9.8b\n\t"
                "umlal %2.8h, %7.8b, %9.8b\n\t"
                "umlal2 %1.8h, %5.16b, %9.16b\n\t"
                "umlal2 %3.8h, %7.16b, %9.16b"
                : "=&w"(top[0]), "=&w"(top[1]), "=&w"(bottom[0]), "=&w"(bottom[1])
                : "w"(taps[0]), "w"(taps[1]), "w"(taps[2]), "w"(taps[3]), "w"(left_weight),
                  "w"(right_weight));
        return;
    }
#else
    (void)channels;
#endif
    SIMD_FOR_EACH_HALF (half) {
        top[half] = simd_dot_long_u8x16(taps[0], left_weight, taps[1], right_weight, half);
        bottom[half] = simd_dot_long_u8x16(taps[2], left_weight, taps[3], right_weight, half);
    }
}

/* (v * fraction) >> 15, for v within 2^14 of 0. */
TSR_INLINE int16x8_t simd_mul_floor_q15_s16x8(int16x8_t v, int16x8_t fraction)
{
#ifdef SIMD_X86
    return (int16x8_t)_mm_mulhi_epi16((__m128i)(v + v), (__m128i)fraction);
#else
    return vqdmulhq_s16(v, fraction);
#endif
}

/* (v + 16) >> 5 as bytes, for v from 0 to 8160. */
TSR_INLINE uint8x16_t simd_round_narrow_q5_s16x8(int16x8_t low, int16x8_t high)
{
#ifdef SIMD_X86
    return SIMD_SHIFT_NARROW_SATURATE_S16X8(low + 16, high + 16, 5);
#else
    return vcombine_u8(vqrshrun_n_s16(low, 5), vqrshrun_n_s16(high, 5));
#endif
}

#ifdef SIMD_X86
/* The bytes of three vectors at indices below 48. Other indices give any value. */
TSR_INLINE uint8x16_t simd_x86_look_up_48(uint8x16_t a, uint8x16_t b, uint8x16_t c,
                                          uint8x16_t indices)
{
#ifdef __SSSE3__
    /* A negative index gives 0, so each later vector adds its difference from the one before. */
    return (uint8x16_t)(_mm_shuffle_epi8((__m128i)a, (__m128i)indices) ^
                        _mm_shuffle_epi8((__m128i)(a ^ b), (__m128i)(indices - 16)) ^
                        _mm_shuffle_epi8((__m128i)(b ^ c), (__m128i)(indices - 32)));
#else
    const uint8x16_t bytes[4] = {a, b, c, c};
    uint8_t found[16];
    for (size_t i = 0; i < 16; i++)
        found[i] = ((const uint8_t *)bytes)[indices[i] % 64];
    return vld1q_u8(found);
#endif
}
#endif

/* From four rows of 16 bytes, those at indices below 48, then their neighbours to the right, below,
 * and below to the right. Right of the last column lies any value. */
TSR_INLINE uint8x16x4_t simd_look_up_squares_u8x16(uint8x16_t a, uint8x16_t b, uint8x16_t c,
                                                   uint8x16_t d, uint8x16_t indices)
{
    const uint8x16_t right = indices + 1;
    /* With the intrinsics, gcc copies the table to other registers for each lookup. */
#if defined(SIMD_AARCH64)
    register uint8x16_t v28 __asm__("v28") = a, v29 __asm__("v29") = b;
    register uint8x16_t v30 __asm__("v30") = c, v31 __asm__("v31") = d;
    uint8x16_t found[4];
    __asm__("tbl %0.16b, {v28.16b-v30.16b}, %4.16b\n\t"
            "tbl %1.16b, {v28.16b-v30.16b}, %5.16b\n\t"
            "tbl %2.16b, {v29.16b-v31.16b}, %4.16b\n\t"
            "tbl %3.16b, {v29.16b-v31.16b}, %5.16b"
            : "=&w"(found[0]), "=&w"(found[1]), "=&w"(found[2]), "=w"(found[3])
            : "w"(indices), "w"(right), "w"(v28), "w"(v29), "w"(v30), "w"(v31));
    return (uint8x16x4_t){{found[0], found[1], found[2], found[3]}};
#elif defined(SIMD_ARMV7)
    register uint8x16_t q12 __asm__("q12") = a, q13 __asm__("q13") = b;
    register uint8x16_t q14 __asm__("q14") = c, q15 __asm__("q15") = d;
    uint8x16x4_t found;
    SIMD_FOR_EACH_HALF (side) {
        const uint8x16_t early = side ? right : indices;
        uint8x16_t top, bottom;
        __asm__("vtbl.8 %e0, {d24-d27}, %e2\n\t"
                "vtbl.8 %f0, {d24-d27}, %f2\n\t"
                "vtbl.8 %e1, {d26-d29}, %e2\n\t"
                "vtbl.8 %f1, {d26-d29}, %f2\n\t"
                "vtbx.8 %e0, {d28-d29}, %e3\n\t"
                "vtbx.8 %f0, {d28-d29}, %f3\n\t"
                "vtbx.8 %e1, {d30-d31}, %e3\n\t"
                "vtbx.8 %f1, {d30-d31}, %f3"
                : "=&w"(top), "=&w"(bottom)
                : "w"(early), "w"(early - 32), "w"(q12), "w"(q13), "w"(q14), "w"(q15));
        found.val[side] = top;
        found.val[2 + side] = bottom;
    }
    return found;
#else
    return (uint8x16x4_t){
        {simd_x86_look_up_48(a, b, c, indices), simd_x86_look_up_48(a, b, c, right),
         simd_x86_look_up_48(b, c, d, indices), simd_x86_look_up_48(b, c, d, right)}};
#endif
}

/* In each lane, the high 16 bits of `low` below those of `high`. */
TSR_INLINE uint32x4_t simd_high_halves_u32x4(uint32x4_t low, uint32x4_t high)
{
#ifdef SIMD_X86
    return low >> 16 | (high & 0xFFFF0000);
#else
    return (uint32x4_t)vtrnq_u16((uint16x8_t)low, (uint16x8_t)high).val[1];
#endif
}

/* From sixteen items of 2, 4 or 8 `bytes` to a vector for each of their bytes. An unzip turns the
 * bits of a byte's index to the right, and a zip, which is cheaper on x86, to the left. */
TSR_INLINE void simd_transpose_u8x16(uint8x16_t *vectors, size_t bytes)
{
#ifdef SIMD_X86
    const bool zips = bytes > 2;
#else
    const bool zips = false;
#endif
    const size_t count = bytes / 2, passes = zips ? 4 : bytes == 8 ? 3 : count;
    TSR_UNROLL
    for (size_t pass = 0; pass < passes; pass++) {
        uint8x16_t moved[8];
        TSR_UNROLL
        for (size_t i = 0; i < count; i++) {
            SIMD_FOR_EACH_HALF (half) {
                if (zips)
                    moved[2 * i + half] = simd_zip_u8x16(vectors[i], vectors[count + i], half);
                else
                    moved[half * count + i] =
                        vuzpq_u8(vectors[2 * i], vectors[2 * i + 1]).val[half];
            }
        }
        TSR_UNROLL
        for (size_t i = 0; i < bytes; i++)
            vectors[i] = moved[i];
    }
}

/* Keeps gcc from moving other work between the loads before it, which would then not pair up. */
TSR_INLINE void simd_end_loads(void)
{
#ifdef SIMD_AARCH64
    __asm__ volatile("" : : : "memory");
#endif
}

/* Where a gather reads. Only x86 can add an offset in a lane's load; Arm adds four at a time. */
#ifdef SIMD_X86
typedef int32_t simd_address;
#else
typedef intptr_t simd_address;
#endif

/* Stores eight, and gives the place after them. */
TSR_INLINE simd_address *simd_store_addresses_s32x4(simd_address *addresses, const uint8_t *pixels,
                                                    const int32x4_t offsets[2])
{
#if defined(SIMD_AARCH64)
    const int64x2_t base = vdupq_n_s64((intptr_t)pixels);
    const int64x2x4_t sums = {
        {vaddw_s32(base, vget_low_s32(offsets[0])), vaddw_high_s32(base, offsets[0]),
         vaddw_s32(base, vget_low_s32(offsets[1])), vaddw_high_s32(base, offsets[1])}};
    vst1q_s64_x4(addresses, sums);
    SIMD_POST_INCREMENT(addresses, 8);
#else
    SIMD_FOR_EACH_HALF (half) {
#ifdef SIMD_ARMV7
        vst1q_s32(addresses,
                  (int32x4_t)((uint32x4_t)offsets[half] + vdupq_n_u32((uintptr_t)pixels)));
#else
        (void)pixels;
        vst1q_s32(addresses, offsets[half]);
#endif
        SIMD_PASS_BYTES(addresses, 16);
    }
#endif
    return addresses;
}

#ifdef SIMD_X86
TSR_INLINE __m128i simd_x86_gather(const uint8_t *pixels, const int32_t *offsets, size_t bytes)
{
    if (bytes == 8)
        return _mm_unpacklo_epi64(_mm_loadl_epi64((const void *)(pixels + offsets[0])),
                                  _mm_loadl_epi64((const void *)(pixels + offsets[1])));
    int32_t wide[4] = {0};
    int16_t narrow[8] = {0};
    const size_t count = 16 / bytes;
    TSR_UNROLL
    for (size_t i = 0; i < count; i++)
        memcpy(bytes == 4 ? (void *)&wide[i] : &narrow[i], pixels + offsets[i], bytes);
    return bytes == 4 ? _mm_setr_epi32(wide[0], wide[1], wide[2], wide[3])
                      : _mm_setr_epi16(narrow[0], narrow[1], narrow[2], narrow[3], narrow[4],
                                       narrow[5], narrow[6], narrow[7]);
}
#endif

/* Loads one lane of each of two rows, at any alignment, which the intrinsics do not promise. The
 * first load also steps to the second row; compilers would spend an addition on that. */
// clang-format off
#if defined(SIMD_AARCH64)
#define SIMD_LOAD_LANES(letter, bits, lane)                                              \
    do {                                                                                 \
        simd_address at = addresses[lane];                                               \
        __asm__("ld1 {%0." #letter "}[" #lane "], [%2], %3\n\t"                          \
                "ld1 {%1." #letter "}[" #lane "], [%2]"                                  \
                : "+w"(rows.val[0]), "+w"(rows.val[1]), "+r"(at) : "r"(stride));         \
    } while (0)
/* The same for lane 0, which clears the others and so waits for no earlier value. */
#define SIMD_LOAD_FIRST_LANES(letter, bits)                                              \
    __asm__("ldr %" #letter "0, [%2]\n\t"                                                \
            "ldr %" #letter "1, [%2, %3]"                                                \
            : "=w"(rows.val[0]), "=w"(rows.val[1]) : "r"(addresses[0]), "r"(stride))
#elif defined(SIMD_ARMV7)
#define SIMD_LOAD_FIRST_LANES(letter, bits) SIMD_LOAD_LANES(letter, bits, 0)
#define SIMD_LOAD_LANES(letter, bits, lane)                                              \
    do {                                                                                 \
        simd_address at = addresses[lane];                                               \
        __asm__("vld1." #bits " {%P0[%c4]}, [%2], %3\n\t"                                \
                "vld1." #bits " {%P1[%c4]}, [%2]"                                        \
                : "+w"(halves[0][(lane) * (bits) / 64]),                                 \
                  "+w"(halves[1][(lane) * (bits) / 64]), "+r"(at)                        \
                : "r"(stride), "i"((lane) % (64 / (bits))));                             \
    } while (0)
#endif
// clang-format on

/* Two vectors whose lanes of 2, 4 or 8 `bytes` come from the addresses, and from one row below. */
TSR_INLINE uint8x16x2_t simd_gather_two_rows_u8x16(const uint8_t *pixels, ptrdiff_t stride,
                                                   const simd_address *addresses, size_t bytes)
{
#ifdef SIMD_X86
    return (uint8x16x2_t){{(uint8x16_t)simd_x86_gather(pixels, addresses, bytes),
                           (uint8x16_t)simd_x86_gather(pixels + stride, addresses, bytes)}};
#else
    (void)pixels;
    if (bytes == 8) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): vectors can store only integers
        const uint8_t *first = (void *)addresses[0], *second = (void *)addresses[1];
        return (uint8x16x2_t){{vcombine_u8(vld1_u8(first), vld1_u8(second)),
                               vcombine_u8(vld1_u8(first + stride), vld1_u8(second + stride))}};
    }
#ifdef SIMD_ARMV7
    uint8x8_t halves[2][2] = {{vdup_n_u8(0), vdup_n_u8(0)}, {vdup_n_u8(0), vdup_n_u8(0)}};
#else
    uint8x16x2_t rows = {{vdupq_n_u8(0), vdupq_n_u8(0)}};
#endif
    if (bytes == 4) {
        SIMD_LOAD_FIRST_LANES(s, 32);
        SIMD_LOAD_LANES(s, 32, 1);
        SIMD_LOAD_LANES(s, 32, 2);
        SIMD_LOAD_LANES(s, 32, 3);
    } else {
        SIMD_LOAD_FIRST_LANES(h, 16);
        SIMD_LOAD_LANES(h, 16, 1);
        SIMD_LOAD_LANES(h, 16, 2);
        SIMD_LOAD_LANES(h, 16, 3);
        SIMD_LOAD_LANES(h, 16, 4);
        SIMD_LOAD_LANES(h, 16, 5);
        SIMD_LOAD_LANES(h, 16, 6);
        SIMD_LOAD_LANES(h, 16, 7);
    }
#ifdef SIMD_ARMV7
    const uint8x16x2_t rows = {
        {vcombine_u8(halves[0][0], halves[0][1]), vcombine_u8(halves[1][0], halves[1][1])}};
#endif
    return rows;
#endif
}

#endif
