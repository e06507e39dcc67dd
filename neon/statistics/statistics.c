#include "core/backend/kernels/statistics.h"
#include "neon/filter/blur_box_simd.h"

/* Over the longest row, a lane of 32 bits gets 2^14 squares, which it can hold. */
TSR_INLINE void sum_bytes(const uint8_t *levels, const uint8_t *mask, size_t whole,
                          tsr_level_sums *sums)
{
    simd_s32xn total = {0};
    simd_s32xn squares = {0};
    simd_u16xn ignored = {0};
    for (size_t x = 0; x < whole; x += SIMD_FULL_BYTES) {
        simd_u8xn bytes = simd_load_u8xn(levels + x);
        if (mask) {
            const simd_u8xn is_ignored = simd_load_is_zero_u8xn(mask + x, 1, 0);
            bytes &= ~is_ignored;
            ignored += ((simd_u16xn)is_ignored & 1) + ((simd_u16xn)is_ignored >> 15);
        }
        const simd_u16xn even = (simd_u16xn)bytes & UINT8_MAX;
        const simd_u16xn odd = (simd_u16xn)bytes >> 8;
        total = simd_signed_dot_u16xn(total, even + odd, simd_dup_u16xn(1));
        squares = simd_signed_dot_u16xn(simd_signed_dot_u16xn(squares, even, even), odd, odd);
    }
    const simd_s32xn left_out = simd_signed_dot_u16xn((simd_s32xn){0}, ignored, simd_dup_u16xn(1));
    sums->pixels += whole - (uint64_t)simd_reduce_add_s32xn(left_out);
    sums->levels += (uint64_t)simd_reduce_add_s32xn(total);
    sums->squares += (uint64_t)simd_reduce_add_s32xn(squares);
}

static void sum_u8(const void *levels, const uint8_t *mask, size_t count, void *sums)
{
    const size_t whole = count - count % SIMD_FULL_BYTES;
    if (mask)
        sum_bytes(levels, mask, whole, sums);
    else
        sum_bytes(levels, NULL, whole, sums);
    if (whole < count)
        tsr_scalar_statistics.sum_u8((const uint8_t *)levels + whole, mask ? mask + whole : NULL,
                                     count - whole, sums);
}

/* A level is 256 * high + low, so its square comes from three products of bytes. */
static void sum_u16(const void *levels, const uint8_t *mask, size_t count, void *totals)
{
    const uint8_t *bytes = levels;
    const size_t whole = count - count % SIMD_FULL_BYTES;
    const simd_u16xn ones = simd_dup_u16xn(1);
    simd_s32xn highs = {0};
    simd_s32xn lows = {0};
    simd_s32xn products[3] = {{0}};
    simd_u16xn ignored = {0};
    for (size_t x = 0; x < whole; x += SIMD_FULL_BYTES) {
        SIMD_FOR_EACH_HALF (half) {
            simd_u16xn v = (simd_u16xn)simd_load_u8xn(bytes + 2 * x + half * SIMD_FULL_BYTES);
            if (mask) {
                const simd_u16xn is_ignored = (simd_u16xn)simd_load_is_zero_u8xn(mask + x, 2, half);
                v &= ~is_ignored;
                ignored -= is_ignored;
            }
            const simd_u16xn high = v >> 8;
            const simd_u16xn low = v & UINT8_MAX;
            highs = simd_signed_dot_u16xn(highs, high, ones);
            lows = simd_signed_dot_u16xn(lows, low, ones);
            products[0] = simd_signed_dot_u16xn(products[0], low, low);
            products[1] = simd_signed_dot_u16xn(products[1], high, low);
            products[2] = simd_signed_dot_u16xn(products[2], high, high);
        }
    }
    tsr_level_sums *sums = totals;
    const simd_s32xn left_out = simd_signed_dot_u16xn((simd_s32xn){0}, ignored, ones);
    sums->pixels += whole - (uint64_t)simd_reduce_add_s32xn(left_out);
    sums->levels += (uint64_t)((simd_reduce_add_s32xn(highs) << 8) + simd_reduce_add_s32xn(lows));
    sums->squares +=
        (uint64_t)((simd_reduce_add_s32xn(products[2]) << 16) +
                   (simd_reduce_add_s32xn(products[1]) << 9) + simd_reduce_add_s32xn(products[0]));
    if (whole < count)
        tsr_scalar_statistics.sum_u16(bytes + 2 * whole, mask ? mask + whole : NULL, count - whole,
                                      sums);
}

/* Sixteen pixels are scanned in 16 bits. Only `left`, the sum of all before them, needs more. */
static void integrate(const uint8_t *pixels, const uint32_t *above, uint32_t *sums, size_t count)
{
    uint32x4_t left = vdupq_n_u32(0);
    const size_t whole = count - count % 16;
    for (const uint8_t *end = pixels + whole; pixels != end; pixels += 16) {
        const uint8x16_t bytes = vld1q_u8(pixels);
        uint16x8_t scanned[2];
        SIMD_FOR_EACH_HALF (half)
            scanned[half] = simd_prefix_sum_u16x8(simd_widen_u8x16(bytes, half), 1);
        scanned[1] += simd_dup_last_pixel_u16x8(scanned[0], 1);
        uint32x4_t along[4];
        uint32x4_t results[4];
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            along[i] = left + simd_widen_u16x8(scanned[i / 2], i % 2);
            results[i] = along[i] + vld1q_u32(above + 4 * i);
        }
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            vst1q_u32(sums + 4 * i, results[i]);
        left = vdupq_n_u32(vgetq_lane_u32(along[3], 3));
        simd_prefetch_for_store(sums);
        SIMD_ADVANCE(above, 16);
        SIMD_ADVANCE(sums, 16);
    }
    uint32_t rest = vgetq_lane_u32(left, 0);
    for (size_t x = 0; x < count - whole; x++) {
        rest += pixels[x];
        sums[x] = above[x] + rest;
    }
}

const tsr_statistics_kernels NEON_GROUP(statistics) = {
    .sum_u8 = sum_u8, .sum_u16 = sum_u16, .integrate = integrate};
