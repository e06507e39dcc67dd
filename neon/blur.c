#include "neon/neon.h"

/* Steps of two vectors of pixels halve the cost of a loop, and let loads and stores pair up. With
 * AVX2 one vector is that long. */
#define STEP ((size_t)32)
#define STEP_VECTORS (STEP / SIMD_FULL_BYTES)

/* Rows at equal distances from the middle share a weight. Nothing passes 64 * 255. */
TSR_INLINE simd_u16s small_column_sums(const simd_u8s *p, size_t half, tsr_small_blur filter)
{
    if (filter == TSR_SMALL_GAUSSIAN_7) {
        simd_u16s sum = simd_mla_wide_u8s(simd_add_wide_u8s(p[0], p[6], half), p[3], 9, half);
        sum = simd_mla_u16s(sum, simd_add_wide_u8s(p[2], p[4], half), 7);
        return simd_mla_u16s(sum + sum, simd_add_wide_u8s(p[1], p[5], half), 7);
    }
    if (filter == TSR_SMALL_GAUSSIAN_5) {
        const simd_u16s sum = simd_mla_wide_u8s(simd_add_wide_u8s(p[0], p[4], half), p[2], 6, half);
        return simd_mla_u16s(sum, simd_add_wide_u8s(p[1], p[3], half), 4);
    }
    return simd_mla_wide_u8s(simd_add_wide_u8s(p[0], p[2], half), p[1],
                             filter == TSR_SMALL_BOX_3 ? 1 : 2, half);
}

TSR_INLINE void small_vertical_step(const uint8_t *const *rows, uint16_t *sums, size_t x,
                                    tsr_small_blur filter)
{
    simd_u8s pixels[STEP_VECTORS][TSR_MAX_SMALL_BLUR_SIDE];
    TSR_UNROLL
    for (int32_t i = 0; i <= 2 * tsr_small_blur_radius(filter); i++) {
        TSR_UNROLL
        for (size_t v = 0; v < STEP_VECTORS; v++)
            pixels[v][i] = simd_load_u8s(rows[i] + x + v * SIMD_FULL_BYTES);
    }
    TSR_UNROLL
    for (size_t v = 0; v < STEP_VECTORS; v++) {
        const simd_u16s low = small_column_sums(pixels[v], 0, filter);
        const simd_u16s high = small_column_sums(pixels[v], 1, filter);
        simd_store_u16s(sums + x + v * SIMD_FULL_BYTES, low);
        simd_store_u16s(sums + x + v * SIMD_FULL_BYTES + SIMD_LANES_16, high);
    }
}

TSR_INLINE void small_vertical(const uint8_t *const *rows, uint16_t *sums, size_t count,
                               tsr_small_blur filter)
{
    if (count < STEP) {
        tsr_scalar_blur.small_vertical[filter](rows, sums, count);
        return;
    }
    /* A copy that the stores cannot alias, so that the pointers stay in registers. */
    const uint8_t *own_rows[TSR_MAX_SMALL_BLUR_SIDE];
    TSR_UNROLL
    for (int32_t i = 0; i <= 2 * tsr_small_blur_radius(filter); i++)
        own_rows[i] = rows[i];
    NEON_COVER(x, count, STEP, small_vertical_step(own_rows, sums, x, filter));
}

TSR_INLINE simd_u16s pair_at(const uint16_t *middle, size_t distance)
{
    return simd_load_u16s(middle - distance) + simd_load_u16s(middle + distance);
}

/* The total of side 7 has 20 bits, but only total >> 4 matters. With the centre c and the pairs p1
 * to p3, total >> 1 is once + 7 * sevenfold, where both terms stay below 65,284:
 *     once = p3 + 2 c + 3 (p2 & 1)        sevenfold = p1 + c + (p2 >> 1)
 * Three halving adds then give an eighth of that exactly. */
TSR_INLINE simd_u16s gaussian_7_total(const uint16_t *sums, size_t channels)
{
    const simd_u16s centre = simd_load_u16s(sums);
    const simd_u16s second = pair_at(sums, 2 * channels);
    const simd_u16s once =
        simd_mla_u16s(simd_mla_u16s(pair_at(sums, 3 * channels), centre, 2), second & 1, 3);
    const simd_u16s sevenfold = pair_at(sums, channels) + centre + (second >> 1);
    const simd_u16s half = simd_mean_down_u16s(once, sevenfold);
    return simd_mean_down_u16s(simd_mean_down_u16s(half, sevenfold), sevenfold);
}

/* The mean of the box; for the Gaussians 16, 256 and 256 times the result, so 65,280 at most. */
TSR_INLINE simd_u16s small_total(const uint16_t *sums, size_t channels, tsr_small_blur filter)
{
    if (filter == TSR_SMALL_GAUSSIAN_7)
        return gaussian_7_total(sums, channels);
    const simd_u16s centre = simd_load_u16s(sums);
    const simd_u16s first = pair_at(sums, channels);
    if (filter == TSR_SMALL_GAUSSIAN_5)
        return simd_mla_u16s(simd_mla_u16s(pair_at(sums, 2 * channels), first, 4), centre, 6);
    if (filter == TSR_SMALL_GAUSSIAN_3)
        return simd_mla_u16s(first, centre, 2);
    /* 3,641 / 2^15 is off by 0.008 at 9 * 255, and no ninth is nearer to a half than 0.05. */
    return simd_mul_q15_u16s(first + centre, simd_dup_u16s(3641));
}

TSR_INLINE void small_horizontal_step(const uint16_t *sums, size_t channels, uint8_t *result,
                                      tsr_small_blur filter)
{
    simd_u16s totals[2 * STEP_VECTORS];
    TSR_UNROLL
    for (size_t i = 0; i < 2 * STEP_VECTORS; i++)
        totals[i] = small_total(sums + i * SIMD_LANES_16, channels, filter);
    TSR_UNROLL
    for (size_t v = 0; v < STEP_VECTORS; v++) {
        uint8_t *to = result + v * SIMD_FULL_BYTES;
        if (filter == TSR_SMALL_BOX_3)
            simd_store_bytes_u16s(to, totals[2 * v], totals[2 * v + 1]);
        else if (filter == TSR_SMALL_GAUSSIAN_3)
            SIMD_STORE_ROUNDED_U16S(to, totals[2 * v], totals[2 * v + 1], 4);
        else
            SIMD_STORE_ROUNDED_U16S(to, totals[2 * v], totals[2 * v + 1], 8);
    }
}

TSR_INLINE void small_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                 size_t count, tsr_small_blur filter)
{
    if (count < STEP)
        tsr_scalar_blur.small_horizontal[filter](sums, channels, result, count);
    else
        NEON_COVER(x, count, STEP, small_horizontal_step(sums + x, channels, result + x, filter));
}

static void box_3_vertical(const uint8_t *const *rows, uint16_t *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_BOX_3);
}

static void box_3_horizontal(const uint16_t *sums, size_t channels, uint8_t *result, size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_BOX_3);
}

static void gaussian_3_vertical(const uint8_t *const *rows, uint16_t *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_3);
}

static void gaussian_3_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_3);
}

static void gaussian_5_vertical(const uint8_t *const *rows, uint16_t *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_5);
}

static void gaussian_5_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_5);
}

static void gaussian_7_vertical(const uint8_t *const *rows, uint16_t *sums, size_t count)
{
    small_vertical(rows, sums, count, TSR_SMALL_GAUSSIAN_7);
}

static void gaussian_7_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                  size_t count)
{
    small_horizontal(sums, channels, result, count, TSR_SMALL_GAUSSIAN_7);
}

/* The kernels of the box read what they write, so they end in a scalar tail, not in an overlap. */
static void box_add_row(const uint8_t *row, uint16_t *sums, size_t count)
{
    size_t x = 0;
    for (; x + SIMD_FULL_BYTES <= count; x += SIMD_FULL_BYTES) {
        const simd_u8s pixels = simd_load_u8s(row + x);
        const simd_u16s low = simd_load_u16s(sums + x);
        const simd_u16s high = simd_load_u16s(sums + x + SIMD_LANES_16);
        simd_store_u16s(sums + x, simd_mla_wide_u8s(low, pixels, 1, 0));
        simd_store_u16s(sums + x + SIMD_LANES_16, simd_mla_wide_u8s(high, pixels, 1, 1));
    }
    tsr_scalar_blur.box_add_row(row + x, sums + x, count - x);
}

/* Each vector is scanned on its own, so only one add and one shuffle wait for the vector before. */
TSR_INLINE void box_prefix(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                           size_t count, size_t channels)
{
    uint16x8_t last = vdupq_n_u16(0);
    TSR_UNROLL
    for (size_t i = 1; i <= channels; i++)
        last[8 - i] = *(prefix - i);
    const size_t whole = count - count % STEP;
    for (size_t x = 0; x < whole; x += STEP) {
        const uint8x16_t in[2] = {vld1q_u8(entering + x), vld1q_u8(entering + x + 16)};
        const uint8x16_t out[2] = {vld1q_u8(leaving + x), vld1q_u8(leaving + x + 16)};
        uint16x8_t sums[4];
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const uint16x8_t change = (uint16x8_t)simd_sub_wide_u8(in[i / 2], out[i / 2], i % 2);
            sums[i] = last = simd_scan_u16(change, channels) + simd_repeat_last_u16(last, channels);
        }
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            vst1q_u16(prefix + x + 8 * i, sums[i]);
    }
    if (whole < count)
        tsr_scalar_blur.box_prefix[channels / 2](entering + whole, leaving + whole, prefix + whole,
                                                 count - whole);
}

static void box_prefix_1(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                         size_t count)
{
    box_prefix(entering, leaving, prefix, count, 1);
}

static void box_prefix_3(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                         size_t count)
{
    box_prefix(entering, leaving, prefix, count, 3);
}

static void box_prefix_4(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                         size_t count)
{
    box_prefix(entering, leaving, prefix, count, 4);
}

/* Moves four vectors of sums, which stay below 2^24, and leaves a copy of them in `moved`. */
TSR_INLINE void box_slide_step(const uint16_t *prefix, size_t span, int32_t *sums,
                               simd_s32s moved[4])
{
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const uint16_t *start = prefix + i / 2 * SIMD_LANES_16;
        const simd_u16s change = simd_load_u16s(start + span) - simd_load_u16s(start);
        moved[i] =
            simd_add_wide_signed_u16s(simd_load_s32s(sums + i * SIMD_LANES_32), change, i % 2);
    }
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        simd_store_s32s(sums + i * SIMD_LANES_32, moved[i]);
}

static void box_slide(const uint16_t *prefix, size_t span, int32_t *sums, size_t count)
{
    const size_t whole = count - count % SIMD_FULL_BYTES;
    for (size_t x = 0; x < whole; x += SIMD_FULL_BYTES) {
        simd_s32s moved[4];
        box_slide_step(prefix + x, span, sums + x, moved);
    }
    if (whole < count)
        tsr_scalar_blur.box_slide(prefix + whole, span, sums + whole, count - whole);
}

static void box_mean(const uint16_t *prefix, size_t span, int32_t *sums,
                     const tsr_box_divisor *divisor, uint8_t *result, size_t count)
{
    const tsr_box_divisor own = *divisor;
    const size_t whole = count - count % SIMD_FULL_BYTES;
    for (size_t x = 0; x < whole; x += SIMD_FULL_BYTES) {
        simd_s32s means[4];
        box_slide_step(prefix + x, span, sums + x, means);
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            means[i] = simd_mul_shift_s32s(means[i], own.multiplier, own.shift);
        simd_store_bytes_s32s(result + x, means);
    }
    if (whole < count)
        tsr_scalar_blur.box_mean(prefix + whole, span, sums + whole, divisor, result + whole,
                                 count - whole);
}

TSR_INLINE void gaussian_widen_step(const uint8_t *pixels, uint16_t *values)
{
    simd_u8s loaded[STEP_VECTORS];
    TSR_UNROLL
    for (size_t v = 0; v < STEP_VECTORS; v++)
        loaded[v] = simd_load_u8s(pixels + v * SIMD_FULL_BYTES);
    TSR_UNROLL
    for (size_t i = 0; i < 2 * STEP_VECTORS; i++)
        simd_store_u16s(values + i * SIMD_LANES_16, simd_widen_to_q7_u8s(loaded[i / 2], i % 2));
}

static void gaussian_widen(const uint8_t *pixels, uint16_t *values, size_t count)
{
    if (count < STEP)
        tsr_scalar_blur.gaussian_widen(pixels, values, count);
    else
        NEON_COVER(x, count, STEP, gaussian_widen_step(pixels + x, values + x));
}

/* The loop over the taps is the inner one, so a step fills half the registers with sums to spread
 * its cost. What is left of a row goes in short steps of four vectors. */
#define GAUSSIAN_VECTORS (SIMD_REGISTERS / 2)

/* Three instructions for each pair of taps, all in 16 bits: see TSR_BLUR_GAUSSIAN. */
TSR_INLINE void gaussian_step(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                              void *result, size_t x, size_t vectors, bool is_last)
{
    simd_u16s sums[GAUSSIAN_VECTORS];
    TSR_UNROLL
    for (size_t v = 0; v < vectors; v++)
        sums[v] = simd_mul_q15_u16s(simd_load_u16s(taps[0] + x + v * SIMD_LANES_16),
                                    simd_dup_u16s(weights[0]));
    for (size_t d = 1; d <= radius; d++) {
        const simd_u16s weight = simd_dup_u16s(weights[d]);
        TSR_UNROLL
        for (size_t v = 0; v < vectors; v += 4) {
            simd_u16s before[4];
            simd_u16s after[4];
            simd_load_four_u16s(taps[2 * d - 1] + x + v * SIMD_LANES_16, before);
            simd_load_four_u16s(taps[2 * d] + x + v * SIMD_LANES_16, after);
            TSR_UNROLL
            for (size_t i = 0; i < 4; i++)
                sums[v + i] += simd_mul_q15_u16s(simd_mean_up_u16s(before[i], after[i]), weight);
        }
    }
    TSR_UNROLL
    for (size_t v = 0; v < vectors; v += 2) {
        const size_t at = x + v * SIMD_LANES_16;
        if (is_last) {
            SIMD_STORE_ROUNDED_U16S((uint8_t *)result + at, sums[v], sums[v + 1], 7);
        } else {
            simd_store_u16s((uint16_t *)result + at, sums[v]);
            simd_store_u16s((uint16_t *)result + at + SIMD_LANES_16, sums[v + 1]);
        }
    }
}

#define GAUSSIAN_SHORT_STEP (4 * SIMD_LANES_16)

TSR_INLINE void gaussian_row(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                             void *result, size_t count, bool is_last)
{
    const size_t long_step = GAUSSIAN_VECTORS * SIMD_LANES_16;
    const size_t last_start = count - GAUSSIAN_SHORT_STEP;
    size_t x = 0;
    for (; x + long_step <= count; x += long_step)
        gaussian_step(taps, weights, radius, result, x, GAUSSIAN_VECTORS, is_last);
    for (; x < count; x += GAUSSIAN_SHORT_STEP)
        gaussian_step(taps, weights, radius, result, x < last_start ? x : last_start, 4, is_last);
}

static void gaussian_pass(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                          uint16_t *values, size_t count)
{
    if (count < GAUSSIAN_SHORT_STEP)
        tsr_scalar_blur.gaussian_pass(taps, weights, radius, values, count);
    else
        gaussian_row(taps, weights, radius, values, count, false);
}

static void gaussian_last_pass(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                               uint8_t *result, size_t count)
{
    if (count < GAUSSIAN_SHORT_STEP)
        tsr_scalar_blur.gaussian_last_pass(taps, weights, radius, result, count);
    else
        gaussian_row(taps, weights, radius, result, count, true);
}

TSR_INLINE void float_widen_step(const uint8_t *pixels, float *values)
{
    const simd_u8s loaded = simd_load_u8s(pixels);
    const simd_s32s zero = {0};
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const simd_s32s wide =
            simd_add_wide_signed_u16s(zero, simd_widen_u8s(loaded, i / 2), i % 2);
        simd_store_f32s(values + i * SIMD_LANES_32, simd_to_f32s(wide));
    }
}

static void float_widen(const uint8_t *pixels, float *values, size_t count)
{
    if (count < SIMD_FULL_BYTES)
        tsr_scalar_blur.float_widen(pixels, values, count);
    else
        NEON_COVER(x, count, SIMD_FULL_BYTES, float_widen_step(pixels + x, values + x));
}

/* Two sets of sums, the window's and one row's, share half the registers. */
#define FLOAT_VECTORS (SIMD_REGISTERS / 4)
#define FLOAT_STEP (FLOAT_VECTORS * SIMD_LANES_32)

/* Starts from the first product, not from 0, which can change only the sign of a zero. */
TSR_INLINE void float_row_sums(const float *row, const float *weights, size_t width,
                               size_t channels, simd_f32s *sums)
{
    TSR_UNROLL
    for (size_t v = 0; v < FLOAT_VECTORS; v++)
        sums[v] = simd_mul_f32s(simd_load_f32s(row + v * SIMD_LANES_32), simd_dup_f32s(weights[0]));
    for (size_t i = 1; i < width; i++) {
        const simd_f32s weight = simd_dup_f32s(weights[i]);
        row += channels;
        TSR_UNROLL
        for (size_t v = 0; v < FLOAT_VECTORS; v++)
            sums[v] = simd_add_f32s(sums[v],
                                    simd_mul_f32s(simd_load_f32s(row + v * SIMD_LANES_32), weight));
    }
}

TSR_INLINE void float_step(const float *const *rows, tsr_float_filter filter, void *result,
                           size_t x, bool is_last)
{
    simd_f32s sums[FLOAT_VECTORS];
    TSR_UNROLL
    for (size_t v = 0; v < FLOAT_VECTORS; v++)
        sums[v] = simd_dup_f32s(0);
    for (size_t j = 0; j < filter.height; j++) {
        simd_f32s row_sums[FLOAT_VECTORS];
        float_row_sums(rows[j] + x, filter.weights + j * filter.width, filter.width,
                       filter.channels, row_sums);
        TSR_UNROLL
        for (size_t v = 0; v < FLOAT_VECTORS; v++)
            sums[v] = simd_add_f32s(sums[v], row_sums[v]);
    }
    simd_s32s rounded[FLOAT_VECTORS];
    TSR_UNROLL
    for (size_t v = 0; v < FLOAT_VECTORS; v++) {
        rounded[v] = simd_to_s32s(simd_add_f32s(sums[v], simd_dup_f32s(0.5f)));
        if (!is_last)
            simd_store_f32s((float *)result + x + v * SIMD_LANES_32, sums[v]);
        else if (v % 4 == 3)
            simd_store_saturated_s32s((uint8_t *)result + x + v / 4 * SIMD_FULL_BYTES,
                                      rounded + v - 3);
    }
}

static void float_pass(const float *const *rows, const tsr_float_filter *filter, float *values,
                       size_t count)
{
    const tsr_float_filter own = *filter;
    if (count < FLOAT_STEP)
        tsr_scalar_blur.float_pass(rows, filter, values, count);
    else
        NEON_COVER(x, count, FLOAT_STEP, float_step(rows, own, values, x, false));
}

static void float_last_pass(const float *const *rows, const tsr_float_filter *filter,
                            uint8_t *result, size_t count)
{
    const tsr_float_filter own = *filter;
    const tsr_float_filter column = {own.weights, 1, own.height, 0};
    if (count < FLOAT_STEP)
        tsr_scalar_blur.float_last_pass(rows, filter, result, count);
    else if (own.width == 1)
        NEON_COVER(x, count, FLOAT_STEP, float_step(rows, column, result, x, true));
    else
        NEON_COVER(x, count, FLOAT_STEP, float_step(rows, own, result, x, true));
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
    if (4 * count < STEP)
        tsr_scalar_blur.copy_alpha(source, result, count);
    else
        NEON_COVER(x, 4 * count, STEP, copy_alpha_step(source + x, result + x));
}

const tsr_blur_kernels NEON_GROUP(blur) = {
    .small_vertical = {box_3_vertical, gaussian_3_vertical, gaussian_5_vertical,
                       gaussian_7_vertical},
    .small_horizontal = {box_3_horizontal, gaussian_3_horizontal, gaussian_5_horizontal,
                         gaussian_7_horizontal},
    .box_add_row = box_add_row,
    .box_prefix = {box_prefix_1, box_prefix_3, box_prefix_4},
    .box_slide = box_slide,
    .box_mean = box_mean,
    .gaussian_widen = gaussian_widen,
    .gaussian_pass = gaussian_pass,
    .gaussian_last_pass = gaussian_last_pass,
    .float_widen = float_widen,
    .float_pass = float_pass,
    .float_last_pass = float_last_pass,
    .copy_alpha = copy_alpha,
};
