#include "core/backend/kernels/blur.h"
#include "neon/neon.h"

/* The rows that the two boxes share are added first, so that the compiler adds them once. */
TSR_INLINE simd_u16xn box_column_sums(const simd_u8halves *p, size_t top, size_t half, size_t side)
{
    simd_u16xn sum = simd_add_long_u8halves(p[1], p[2], half);
    TSR_UNROLL
    for (size_t i = 3; i < side; i++)
        sum = simd_mla_long_u8halves(sum, p[i], 1, half);
    return simd_mla_long_u8halves(sum, p[top * side], 1, half);
}

/* Rows at equal distances from the middle share a weight. Nothing passes 64 * 255. */
TSR_INLINE simd_u16xn small_column_sums(const simd_u8halves *pixels, size_t top, size_t half,
                                        tsr_small_blur filter)
{
    if (tsr_small_blur_is_box(filter))
        return box_column_sums(pixels, top, half, (size_t)tsr_small_blur_weight(filter));
    const simd_u8halves *p = pixels + top;
    if (filter == TSR_SMALL_GAUSSIAN_7) {
        simd_u16xn sum =
            simd_mla_long_u8halves(simd_add_long_u8halves(p[0], p[6], half), p[3], 9, half);
        sum = simd_mla_u16xn(sum, simd_add_long_u8halves(p[2], p[4], half), 7);
        return simd_mla_u16xn(sum + sum, simd_add_long_u8halves(p[1], p[5], half), 7);
    }
    if (filter == TSR_SMALL_GAUSSIAN_5) {
        const simd_u16xn sum =
            simd_mla_long_u8halves(simd_add_long_u8halves(p[0], p[4], half), p[2], 6, half);
        return simd_mla_u16xn(sum, simd_add_long_u8halves(p[1], p[3], half), 4);
    }
    return simd_mla_long_u8halves(simd_add_long_u8halves(p[0], p[2], half), p[1], 2, half);
}

TSR_INLINE void small_vertical_step(const uint8_t *const *rows, uint16_t *const *sums, size_t x,
                                    tsr_small_blur filter)
{
    const int32_t side = 2 * tsr_small_blur_radius(filter) + 1;
    simd_u8halves pixels[SIMD_STEP_VECTORS][TSR_MAX_SMALL_BLUR_SIDE + 1];
    simd_prefetch_pages(rows[side - 1] + x, 1);
    simd_prefetch_pages(rows[side] + x, 1);
    TSR_UNROLL
    for (int32_t i = 0; i <= side; i++) {
        TSR_UNROLL
        for (size_t v = 0; v < SIMD_STEP_VECTORS; v++)
            pixels[v][i] = simd_load_u8halves(rows[i] + x + v * SIMD_FULL_BYTES);
    }
    TSR_UNROLL
    for (size_t v = 0; v < SIMD_STEP_VECTORS; v++) {
        TSR_UNROLL
        for (size_t top = 0; top < 2; top++) {
            const simd_u16xn low = small_column_sums(pixels[v], top, 0, filter);
            const simd_u16xn high = small_column_sums(pixels[v], top, 1, filter);
            simd_store_u16xn(sums[top] + x + v * SIMD_FULL_BYTES, low);
            simd_store_u16xn(sums[top] + x + v * SIMD_FULL_BYTES + SIMD_LANES_16, high);
        }
    }
}

TSR_INLINE void small_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count,
                               tsr_small_blur filter)
{
    if (count < SIMD_STEP) {
        tsr_scalar_blur.small_vertical[filter](rows, sums, count);
        return;
    }
    /* Copies that the stores cannot alias, so that the pointers stay in registers. */
    uint16_t *const own_sums[2] = {sums[0], sums[1]};
    const uint8_t *own_rows[TSR_MAX_SMALL_BLUR_SIDE + 1];
    TSR_UNROLL
    for (int32_t i = 0; i <= 2 * tsr_small_blur_radius(filter) + 1; i++)
        own_rows[i] = rows[i];
    NEON_COVER(x, count, SIMD_STEP, small_vertical_step(own_rows, own_sums, x, filter));
}

TSR_INLINE simd_u16xn pair_at(const uint16_t *middle, size_t distance)
{
    return simd_load_u16xn(middle - distance) + simd_load_u16xn(middle + distance);
}

/* The total of side 7 has 20 bits, but only total >> 4 matters. With the centre c and the pairs p1
 * to p3, total >> 1 is once + 7 * sevenfold, where both terms stay below 65,284:
 *     once = p3 + 2 c + 3 (p2 & 1)        sevenfold = p1 + c + (p2 >> 1)
 * Three halving adds then give an eighth of that exactly. */
TSR_INLINE simd_u16xn gaussian_7_total(const uint16_t *sums, size_t channels)
{
    const simd_u16xn centre = simd_load_u16xn(sums);
    const simd_u16xn second = pair_at(sums, 2 * channels);
    const simd_u16xn once =
        simd_mla_u16xn(simd_mla_u16xn(pair_at(sums, 3 * channels), centre, 2), second & 1, 3);
    const simd_u16xn sevenfold = pair_at(sums, channels) + centre + (second >> 1);
    const simd_u16xn half = simd_halving_add_u16xn(once, sevenfold);
    return simd_halving_add_u16xn(simd_halving_add_u16xn(half, sevenfold), sevenfold);
}

/* Each multiplier is the area's inverse, near enough to round every possible sum exactly. */
TSR_INLINE simd_u16xn box_mean(const uint16_t *sums, size_t channels, size_t radius)
{
    simd_u16xn total = simd_load_u16xn(sums);
    TSR_UNROLL
    for (size_t i = 1; i <= radius; i++)
        total += pair_at(sums, i * channels);
    if (radius == 1)
        return simd_signed_mul_q15_u16xn(total, simd_dup_u16xn(3641));
    if (radius == 2)
        return simd_signed_mul_q15_u16xn(total + 25 / 2, simd_dup_u16xn(20971)) >> 4;
    return simd_signed_mul_q15_u16xn(total + 49 / 2, simd_dup_u16xn(21399)) >> 5;
}

/* The mean of a box; for the Gaussians 16, 256 and 256 times the result, so 65,280 at most. */
TSR_INLINE simd_u16xn small_total(const uint16_t *sums, size_t channels, tsr_small_blur filter)
{
    if (tsr_small_blur_is_box(filter))
        return box_mean(sums, channels, (size_t)tsr_small_blur_radius(filter));
    if (filter == TSR_SMALL_GAUSSIAN_7)
        return gaussian_7_total(sums, channels);
    const simd_u16xn centre = simd_load_u16xn(sums);
    const simd_u16xn first = pair_at(sums, channels);
    if (filter == TSR_SMALL_GAUSSIAN_5)
        return simd_mla_u16xn(simd_mla_u16xn(pair_at(sums, 2 * channels), first, 4), centre, 6);
    return simd_mla_u16xn(first, centre, 2);
}

TSR_INLINE void small_horizontal_step(const uint16_t *sums, size_t channels, uint8_t *result,
                                      tsr_small_blur filter)
{
    simd_u16xn totals[2 * SIMD_STEP_VECTORS];
    simd_prefetch_pages(result, 1);
    TSR_UNROLL
    for (size_t i = 0; i < 2 * SIMD_STEP_VECTORS; i++)
        totals[i] = small_total(sums + i * SIMD_LANES_16, channels, filter);
    TSR_UNROLL
    for (size_t v = 0; v < SIMD_STEP_VECTORS; v++) {
        uint8_t *to = result + v * SIMD_FULL_BYTES;
        if (tsr_small_blur_is_box(filter))
            simd_store_narrow_u16xn(to, totals[2 * v], totals[2 * v + 1]);
        else if (filter == TSR_SMALL_GAUSSIAN_3)
            SIMD_STORE_ROUNDED_U16XN(to, totals[2 * v], totals[2 * v + 1], 4);
        else
            SIMD_STORE_ROUNDED_U16XN(to, totals[2 * v], totals[2 * v + 1], 8);
    }
}

TSR_INLINE void small_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                 size_t count, tsr_small_blur filter)
{
    if (count < SIMD_STEP)
        tsr_scalar_blur.small_horizontal[filter](sums, channels, result, count);
    else
        NEON_COVER(x, count, SIMD_STEP,
                   small_horizontal_step(sums + x, channels, result + x, filter));
}

static void box_3_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_BOX_3);
}

static void box_3_horizontal(const uint16_t *sums, size_t channels, uint8_t *result, size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_BOX_3);
}

static void box_5_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_BOX_5);
}

static void box_5_horizontal(const uint16_t *sums, size_t channels, uint8_t *result, size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_BOX_5);
}

static void box_7_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_BOX_7);
}

static void box_7_horizontal(const uint16_t *sums, size_t channels, uint8_t *result, size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_BOX_7);
}

static void gaussian_3_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_3);
}

static void gaussian_3_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_3);
}

static void gaussian_5_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_5);
}

static void gaussian_5_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_5);
}

static void gaussian_7_vertical(const uint8_t *const *rows, uint16_t *const *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_7);
}

static void gaussian_7_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_7);
}

TSR_INLINE void copy_alpha_step(const uint8_t *source, uint8_t *result)
{
    const uint8x16_t is_alpha = vreinterpretq_u8_u32(vdupq_n_u32(0xFF000000));
    const uint8x16_t low = vbslq_u8(is_alpha, vld1q_u8(source), vld1q_u8(result));
    const uint8x16_t high = vbslq_u8(is_alpha, vld1q_u8(source + 16), vld1q_u8(result + 16));
    vst1q_u8(result, low);
    vst1q_u8(result + 16, high);
}

/* Doing a pixel twice changes nothing, so the last step may overlap. */
static void copy_alpha(const uint8_t *source, uint8_t *result, size_t count)
{
    if (4 * count < SIMD_STEP)
        tsr_scalar_blur.copy_alpha(source, result, count);
    else
        NEON_COVER(x, 4 * count, SIMD_STEP, copy_alpha_step(source + x, result + x));
}

const tsr_blur_kernels NEON_GROUP(blur) = {
    .small_vertical = {box_3_vertical, box_5_vertical, box_7_vertical, gaussian_3_vertical,
                       gaussian_5_vertical, gaussian_7_vertical},
    .small_horizontal = {box_3_horizontal, box_5_horizontal, box_7_horizontal,
                         gaussian_3_horizontal, gaussian_5_horizontal, gaussian_7_horizontal},
    .copy_alpha = copy_alpha,
};
