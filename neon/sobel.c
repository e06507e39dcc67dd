#include "neon/neon.h"

/* Two vectors of pixels a step halve the cost of the loop and let loads and stores pair up. */
enum {
    STEP = 32
};

/* Rows at equal distances from the middle share a weight, so each pair is added or subtracted once.
 * Nothing passes 64 * 255. */
TSR_INLINE void vertical_16(const uint8x16_t *p, int16_t *smoothed, int16_t *derived, int32_t size)
{
    int16x8_t sums[2];
    int16x8_t slopes[2];
    SIMD_FOR_EACH_HALF (half) {
        uint16x8_t sum = simd_add_wide_u8(p[0], p[size - 1], half);
        int16x8_t slope = simd_sub_wide_u8(p[size - 1], p[0], half);
        if (size == 3) {
            sum = simd_mla_wide_u8(sum, p[1], 2, half);
        } else if (size == 5) {
            sum = vmlaq_n_u16(sum, simd_add_wide_u8(p[1], p[3], half), 4);
            sum = simd_mla_wide_u8(sum, p[2], 6, half);
            slope = vmlaq_n_s16(slope, simd_sub_wide_u8(p[3], p[1], half), 2);
        } else {
            sum = vmlaq_n_u16(sum, simd_add_wide_u8(p[1], p[5], half), 6);
            sum = vmlaq_n_u16(sum, simd_add_wide_u8(p[2], p[4], half), 15);
            sum = simd_mla_wide_u8(sum, p[3], 20, half);
            slope = vmlaq_n_s16(slope, simd_sub_wide_u8(p[5], p[1], half), 4);
            slope = vmlaq_n_s16(slope, simd_sub_wide_u8(p[4], p[2], half), 5);
        }
        sums[half] = vreinterpretq_s16_u16(sum);
        slopes[half] = slope;
    }
    vst1q_s16(smoothed, sums[0]);
    vst1q_s16(smoothed + 8, sums[1]);
    vst1q_s16(derived, slopes[0]);
    vst1q_s16(derived + 8, slopes[1]);
}

TSR_INLINE void vertical_step(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                              size_t x, int32_t size)
{
    uint8x16_t pixels[2][TSR_MAX_GRADIENT];
    TSR_UNROLL
    for (int32_t i = 0; i < size; i++) {
        pixels[0][i] = vld1q_u8(rows[i] + x);
        pixels[1][i] = vld1q_u8(rows[i] + x + 16);
    }
    vertical_16(pixels[0], smoothed + x, derived + x, size);
    vertical_16(pixels[1], smoothed + x + 16, derived + x + 16, size);
}

TSR_INLINE void vertical(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                         size_t count, int32_t size)
{
    if (count < STEP) {
        tsr_scalar_sobel.vertical[tsr_index_of_size(size)](rows, smoothed, derived, count);
        return;
    }
    /* A copy that the stores cannot alias, so that the pointers stay in registers. */
    const uint8_t *own_rows[TSR_MAX_GRADIENT];
    TSR_UNROLL
    for (int32_t i = 0; i < size; i++)
        own_rows[i] = rows[i];
    NEON_COVER(x, count, STEP, vertical_step(own_rows, smoothed, derived, x, size));
}

TSR_INLINE int16x8_t sum_at(const int16_t *middle, int32_t distance)
{
    return vaddq_s16(vld1q_s16(middle + distance), vld1q_s16(middle - distance));
}

TSR_INLINE int16x8_t slope_at(const int16_t *middle, int32_t distance)
{
    return vsubq_s16(vld1q_s16(middle + distance), vld1q_s16(middle - distance));
}

/* Sizes 3 and 5, whose results stay within 12,240. */
TSR_INLINE void narrow_step(const int16_t *smoothed, const int16_t *derived, int16_t *dx,
                            int16_t *dy, int32_t size)
{
    int16x8_t gx[STEP / 8];
    int16x8_t gy[STEP / 8];
    TSR_UNROLL
    for (size_t i = 0; i < STEP / 8; i++) {
        const int16_t *s = smoothed + 8 * i;
        const int16_t *d = derived + 8 * i;
        if (size == 3) {
            gx[i] = slope_at(s, 1);
            gy[i] = vmlaq_n_s16(sum_at(d, 1), vld1q_s16(d), 2);
        } else {
            gx[i] = vmlaq_n_s16(slope_at(s, 2), slope_at(s, 1), 2);
            gy[i] = vmlaq_n_s16(vmlaq_n_s16(sum_at(d, 2), sum_at(d, 1), 4), vld1q_s16(d), 6);
        }
    }
    TSR_UNROLL
    for (size_t i = 0; i < STEP / 8; i++)
        vst1q_s16(dx + 8 * i, gx[i]);
    TSR_UNROLL
    for (size_t i = 0; i < STEP / 8; i++)
        vst1q_s16(dy + 8 * i, gy[i]);
}

/* Size 7 widens only once, by regrouping the weights so that both terms fit 16 bits:
 *   dx = (s3 + s1) + 4 (s2 + s1)              each at most 2 * 16,320
 *   dy = (d3 + d2) + 5 (d2 + 3 d1 + 4 d0)     the second at most 12 * 2,550 */
TSR_INLINE void wide_step(const int16_t *s, const int16_t *d, int32_t *dx, int32_t *dy)
{
    const int16x8_t x_ones = vaddq_s16(slope_at(s, 3), slope_at(s, 1));
    const int16x8_t x_fours = vaddq_s16(slope_at(s, 2), slope_at(s, 1));
    const int16x8_t y_ones = vaddq_s16(sum_at(d, 3), sum_at(d, 2));
    const int16x8_t y_fives =
        vmlaq_n_s16(vmlaq_n_s16(sum_at(d, 2), sum_at(d, 1), 3), vld1q_s16(d), 4);
    SIMD_FOR_EACH_HALF (half)
        vst1q_s32(dx + 4 * half, simd_add_weighted_s16(x_ones, x_fours, 4, half));
    SIMD_FOR_EACH_HALF (half)
        vst1q_s32(dy + 4 * half, simd_add_weighted_s16(y_ones, y_fives, 5, half));
}

TSR_INLINE void horizontal(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                           size_t count, int32_t size)
{
    if (count < STEP)
        tsr_scalar_sobel.horizontal[tsr_index_of_size(size)](smoothed, derived, dx, dy, count);
    else if (size == 7)
        NEON_COVER(x, count, 8,
                   wide_step(smoothed + x, derived + x, (int32_t *)dx + x, (int32_t *)dy + x));
    else
        NEON_COVER(
            x, count, STEP,
            narrow_step(smoothed + x, derived + x, (int16_t *)dx + x, (int16_t *)dy + x, size));
}

static void vertical_3(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                       size_t count)
{
    vertical(rows, smoothed, derived, count, 3);
}

static void vertical_5(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                       size_t count)
{
    vertical(rows, smoothed, derived, count, 5);
}

static void vertical_7(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                       size_t count)
{
    vertical(rows, smoothed, derived, count, 7);
}

static void horizontal_3(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                         size_t count)
{
    horizontal(smoothed, derived, dx, dy, count, 3);
}

static void horizontal_5(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                         size_t count)
{
    horizontal(smoothed, derived, dx, dy, count, 5);
}

static void horizontal_7(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                         size_t count)
{
    horizontal(smoothed, derived, dx, dy, count, 7);
}

const tsr_sobel_kernels NEON_GROUP(sobel) = {
    .vertical = {vertical_3, vertical_5, vertical_7},
    .horizontal = {horizontal_3, horizontal_5, horizontal_7},
};
