#include "core/backend/kernels/sobel.h"
#include "neon/filter/sobel_simd.h"

/* Long steps halve the cost of the loop and let loads and stores pair up. Negative values are kept
 * in unsigned lanes, which wrap to the same bits. */
enum {
    STEP = 32,
    BYTE_VECTORS = STEP / SIMD_FULL_BYTES,
    WORD_VECTORS = 2 * BYTE_VECTORS
};

TSR_INLINE simd_u16xn load_words(const int16_t *from)
{
    return simd_load_u16xn((const uint16_t *)from);
}

TSR_INLINE void store_words(int16_t *to, const simd_u16xn *vectors, size_t count)
{
    TSR_UNROLL
    for (size_t i = 0; i < count; i++)
        simd_store_u16xn((uint16_t *)to + i * SIMD_LANES_16, vectors[i]);
}

/* The corners of the 3x3 window enter dx and dy as the same two diagonal differences. */
TSR_INLINE void both_3_step(const uint8_t *above, const uint8_t *row, const uint8_t *below,
                            int16_t *dx, int16_t *dy)
{
    simd_u16xn gx[WORD_VECTORS];
    simd_u16xn gy[WORD_VECTORS];
    simd_prefetch_next_row(row, below);
    simd_prefetch_for_store(dx);
    simd_prefetch_for_store(dy);
    TSR_UNROLL
    for (size_t i = 0; i < WORD_VECTORS; i++) {
        const size_t x = i / 2 * SIMD_FULL_BYTES;
        const size_t half = i % 2;
        const simd_u16xn falling = simd_load_sub_unordered_u16xn(below + x + 2, above + x, half);
        const simd_u16xn rising = simd_load_sub_unordered_u16xn(above + x + 2, below + x, half);
        const simd_u16xn across = simd_load_sub_unordered_u16xn(row + x + 2, row + x, half);
        const simd_u16xn down = simd_load_sub_unordered_u16xn(below + x + 1, above + x + 1, half);
        gx[i] = simd_mla_u16xn(falling + rising, across, 2);
        gy[i] = simd_mla_u16xn(falling - rising, down, 2);
    }
    TSR_UNROLL
    for (size_t i = 0; i < WORD_VECTORS; i += 2) {
        simd_store_unordered_u16xn((uint16_t *)dx + i * SIMD_LANES_16, gx + i);
        simd_store_unordered_u16xn((uint16_t *)dy + i * SIMD_LANES_16, gy + i);
    }
}

static void both_3(const uint8_t *const *rows, int16_t *dx, int16_t *dy, size_t count)
{
    const uint8_t *above = rows[0];
    const uint8_t *row = rows[1];
    const uint8_t *below = rows[2];
    if (count < STEP)
        tsr_scalar_sobel.both_3(rows, dx, dy, count);
    else
        NEON_COVER(x, count, STEP, both_3_step(above + x, row + x, below + x, dx + x, dy + x));
}

/* Rows at equal distances from the middle share a weight, so each pair is added or subtracted once.
 * Nothing passes 64 * 255. */
TSR_INLINE void vertical_vector(const simd_u8halves *p, int16_t *smoothed, int16_t *derived,
                                int32_t size)
{
    simd_u16xn sums[2];
    simd_u16xn slopes[2];
    SIMD_FOR_EACH_HALF (half) {
        simd_u16xn sum = simd_add_long_u8halves(p[0], p[size - 1], half);
        simd_u16xn slope = simd_sub_long_u8halves(p[size - 1], p[0], half);
        if (size == 5) {
            sum = simd_mla_u16xn(sum, simd_add_long_u8halves(p[1], p[3], half), 4);
            sum = simd_mla_long_u8halves(sum, p[2], 6, half);
            slope = simd_mla_u16xn(slope, simd_sub_long_u8halves(p[3], p[1], half), 2);
        } else {
            sum = simd_mla_u16xn(sum, simd_add_long_u8halves(p[1], p[5], half), 6);
            sum = simd_mla_u16xn(sum, simd_add_long_u8halves(p[2], p[4], half), 15);
            sum = simd_mla_long_u8halves(sum, p[3], 20, half);
            slope = simd_mla_u16xn(slope, simd_sub_long_u8halves(p[5], p[1], half), 4);
            slope = simd_mla_u16xn(slope, simd_sub_long_u8halves(p[4], p[2], half), 5);
        }
        sums[half] = sum;
        slopes[half] = slope;
    }
    store_words(smoothed, sums, 2);
    store_words(derived, slopes, 2);
}

TSR_INLINE void vertical_step(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                              size_t x, int32_t size)
{
    simd_u8halves pixels[BYTE_VECTORS][TSR_MAX_GRADIENT];
    simd_prefetch_next_row(rows[size - 2] + x, rows[size - 1] + x);
    TSR_UNROLL
    for (int32_t row = 0; row < size; row++) {
        TSR_UNROLL
        for (size_t i = 0; i < BYTE_VECTORS; i++)
            pixels[i][row] = simd_load_u8halves(rows[row] + x + i * SIMD_FULL_BYTES);
    }
    TSR_UNROLL
    for (size_t i = 0; i < BYTE_VECTORS; i++)
        vertical_vector(pixels[i], smoothed + x + i * SIMD_FULL_BYTES,
                        derived + x + i * SIMD_FULL_BYTES, size);
}

TSR_INLINE void vertical(const uint8_t *const *rows, int16_t *smoothed, int16_t *derived,
                         size_t count, int32_t size)
{
    if (count < STEP) {
        tsr_scalar_sobel.vertical[tsr_index_of_5_or_7(size)](rows, smoothed, derived, count);
        return;
    }
    /* A copy that the stores cannot alias, so that the pointers stay in registers. */
    const uint8_t *own_rows[TSR_MAX_GRADIENT];
    TSR_UNROLL
    for (int32_t i = 0; i < size; i++)
        own_rows[i] = rows[i];
    NEON_COVER(x, count, STEP, vertical_step(own_rows, smoothed, derived, x, size));
}

TSR_INLINE simd_u16xn sum_at(const int16_t *middle, int32_t distance)
{
    return load_words(middle + distance) + load_words(middle - distance);
}

TSR_INLINE simd_u16xn slope_at(const int16_t *middle, int32_t distance)
{
    return load_words(middle + distance) - load_words(middle - distance);
}

/* Size 5, whose results stay within 12,240. */
TSR_INLINE void narrow_step(const int16_t *smoothed, const int16_t *derived, int16_t *dx,
                            int16_t *dy)
{
    simd_u16xn gx[WORD_VECTORS];
    simd_u16xn gy[WORD_VECTORS];
    simd_prefetch_for_store(dx);
    simd_prefetch_for_store(dy);
    TSR_UNROLL
    for (size_t i = 0; i < WORD_VECTORS; i++) {
        const int16_t *s = smoothed + i * SIMD_LANES_16;
        const int16_t *d = derived + i * SIMD_LANES_16;
        gx[i] = simd_mla_u16xn(slope_at(s, 2), slope_at(s, 1), 2);
        gy[i] = simd_mla_u16xn(simd_mla_u16xn(sum_at(d, 2), sum_at(d, 1), 4), load_words(d), 6);
    }
    store_words(dx, gx, WORD_VECTORS);
    store_words(dy, gy, WORD_VECTORS);
}

/* Stores ones + weight * multiples, both taken as signed. */
TSR_INLINE void store_wide_sum(int32_t *to, simd_u16xn ones, simd_u16xn multiples, int16_t weight)
{
    simd_s32xn sums[2];
    simd_prefetch_for_store(to);
    SIMD_FOR_EACH_HALF (half)
        sums[half] = simd_signed_add_weighted_u16xn(ones, multiples, weight, half);
    SIMD_FOR_EACH_HALF (half)
        simd_store_s32xn(to + half * SIMD_LANES_32, sums[half]);
}

/* Size 7 widens only once, by regrouping the weights so that both terms fit 16 bits:
 *   dx = (s3 + s1) + 4 (s2 + s1)              each at most 2 * 16,320
 *   dy = (d3 + d2) + 5 (d2 + 3 d1 + 4 d0)     the second at most 12 * 2,550 */
TSR_INLINE void wide_step(const int16_t *s, const int16_t *d, int32_t *dx, int32_t *dy)
{
    const simd_u16xn x_ones = slope_at(s, 3) + slope_at(s, 1);
    const simd_u16xn x_fours = slope_at(s, 2) + slope_at(s, 1);
    const simd_u16xn y_ones = sum_at(d, 3) + sum_at(d, 2);
    const simd_u16xn y_fives =
        simd_mla_u16xn(simd_mla_u16xn(sum_at(d, 2), sum_at(d, 1), 3), load_words(d), 4);
    store_wide_sum(dx, x_ones, x_fours, 4);
    store_wide_sum(dy, y_ones, y_fives, 5);
}

TSR_INLINE void horizontal(const int16_t *smoothed, const int16_t *derived, void *dx, void *dy,
                           size_t count, int32_t size)
{
    if (count < STEP)
        tsr_scalar_sobel.horizontal[tsr_index_of_5_or_7(size)](smoothed, derived, dx, dy, count);
    else if (size == 7)
        NEON_COVER(x, count, SIMD_LANES_16,
                   wide_step(smoothed + x, derived + x, (int32_t *)dx + x, (int32_t *)dy + x));
    else
        NEON_COVER(x, count, STEP,
                   narrow_step(smoothed + x, derived + x, (int16_t *)dx + x, (int16_t *)dy + x));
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
    .both_3 = both_3,
    .vertical = {vertical_5, vertical_7},
    .horizontal = {horizontal_5, horizontal_7},
};
