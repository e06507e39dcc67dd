#include "core/backend/kernels/blur_tiled.h"
#include "neon/filter/blur_tiled_simd.h"

#define WIDEN_STEP ((size_t)64)
#define WIDEN_VECTORS (WIDEN_STEP / SIMD_FULL_BYTES)

TSR_INLINE void gaussian_widen_step(const uint8_t *pixels, uint16_t *values)
{
    simd_u8halves loaded[WIDEN_VECTORS];
    TSR_UNROLL
    for (size_t v = 0; v < WIDEN_VECTORS; v++)
        loaded[v] = simd_load_u8halves(pixels + v * SIMD_FULL_BYTES);
    TSR_UNROLL
    for (size_t v = 0; v < WIDEN_VECTORS; v++) {
        uint16_t *to = values + v * SIMD_FULL_BYTES;
        simd_store_u16xn(to, simd_widen_to_q7_u8halves(loaded[v], 0));
        simd_store_u16xn(to + SIMD_LANES_16, simd_widen_to_q7_u8halves(loaded[v], 1));
    }
}

static void gaussian_widen(const uint8_t *pixels, uint16_t *values, size_t count)
{
    if (count < WIDEN_STEP)
        tsr_scalar_blur_tiled.gaussian_widen(pixels, values, count);
    else
        NEON_COVER(x, count, WIDEN_STEP, gaussian_widen_step(pixels + x, values + x));
}

/* The loop over the taps is the inner one, so a step fills most registers with sums to spread its
 * cost. That makes 80 or 160 values, which divide the usual widths. What is left of a row goes in
 * short steps of four vectors. */
#define GAUSSIAN_VECTORS (SIMD_REGISTERS * 5 / 8)

/* The first pass has taps `channels` apart in one `row`; the last has one in each of `rows`. */
typedef struct gaussian_taps {
    const uint16_t *row;
    size_t channels;
    const uint16_t *const *rows;
    const uint16_t *weights;
    size_t radius;
} gaussian_taps;

/* This and add_pair() leave their pointers past what they have read. */
TSR_INLINE void start_with_centre(const uint16_t **centre, simd_u16xn weight, simd_u16xn *sums,
                                  size_t vectors)
{
    TSR_UNROLL
    for (size_t v = 0; v < vectors; v += SIMD_LOAD_MULTIPLE) {
        simd_u16xn values[SIMD_LOAD_MULTIPLE];
        simd_load_multiple_u16xn(centre, values);
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_LOAD_MULTIPLE; i++)
            sums[v + i] = simd_signed_mul_q15_u16xn(values[i], weight);
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_LOAD_MULTIPLE; i++)
            simd_schedule_barrier_u16xn(&sums[v + i]);
    }
}

/* Three instructions for each vector, all in 16 bits: see TSR_BLUR_GAUSSIAN. */
TSR_INLINE void add_pair(const uint16_t **before, const uint16_t **after, simd_u16xn weight,
                         simd_u16xn *sums, size_t vectors)
{
    TSR_UNROLL
    for (size_t v = 0; v < vectors; v += SIMD_LOAD_MULTIPLE) {
        simd_u16xn a[SIMD_LOAD_MULTIPLE];
        simd_u16xn b[SIMD_LOAD_MULTIPLE];
        simd_load_multiple_u16xn(before, a);
        simd_load_multiple_u16xn(after, b);
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_LOAD_MULTIPLE; i++)
            sums[v + i] +=
                simd_signed_mul_q15_u16xn(simd_rounding_halving_add_u16xn(a[i], b[i]), weight);
        TSR_UNROLL
        for (size_t i = 0; i < SIMD_LOAD_MULTIPLE; i++)
            simd_schedule_barrier_u16xn(&sums[v + i]);
    }
}

TSR_INLINE void add_taps(gaussian_taps taps, size_t x, simd_u16xn *sums, size_t vectors,
                         bool is_last)
{
    const uint16_t *after = (is_last ? taps.rows[0] : taps.row) + x;
    start_with_centre(&after, simd_load_dup_next_u16xn(&taps.weights), sums, vectors);
    const uint16_t *before = after;
    const uint16_t *const *above = taps.rows;
    const uint16_t *const *below = taps.rows;
    const ptrdiff_t length = (ptrdiff_t)(vectors * SIMD_LANES_16);
    for (size_t left = taps.radius; left > 0; left--) {
        before = is_last ? *--above + x : before + (-length - (ptrdiff_t)taps.channels);
        after = is_last ? *++below + x : after + (-length + (ptrdiff_t)taps.channels);
        add_pair(&before, &after, simd_load_dup_next_u16xn(&taps.weights), sums, vectors);
    }
}

TSR_INLINE void gaussian_step(gaussian_taps taps, void *result, size_t x, size_t vectors,
                              bool is_last)
{
    simd_u16xn sums[GAUSSIAN_VECTORS];
    add_taps(taps, x, sums, vectors, is_last);
    TSR_UNROLL
    for (size_t v = 0; v < vectors; v += 2) {
        const size_t at = x + v * SIMD_LANES_16;
        if (is_last) {
            SIMD_STORE_ROUNDED_U16XN((uint8_t *)result + at, sums[v], sums[v + 1], 7);
        } else {
            simd_store_u16xn((uint16_t *)result + at, sums[v]);
            simd_store_u16xn((uint16_t *)result + at + SIMD_LANES_16, sums[v + 1]);
        }
    }
}

#define GAUSSIAN_SHORT_STEP (4 * SIMD_LANES_16)

TSR_INLINE void gaussian_row(gaussian_taps taps, void *result, size_t count, bool is_last)
{
    const size_t long_step = GAUSSIAN_VECTORS * SIMD_LANES_16;
    const size_t last_start = count - GAUSSIAN_SHORT_STEP;
    size_t x = 0;
    for (; x + long_step <= count; x += long_step)
        gaussian_step(taps, result, x, GAUSSIAN_VECTORS, is_last);
    for (; x < count; x += GAUSSIAN_SHORT_STEP)
        gaussian_step(taps, result, x < last_start ? x : last_start, 4, is_last);
}

static void gaussian_pass(const uint16_t *row, size_t channels, const uint16_t *weights,
                          size_t radius, uint16_t *values, size_t count)
{
    if (count < GAUSSIAN_SHORT_STEP)
        tsr_scalar_blur_tiled.gaussian_pass(row, channels, weights, radius, values, count);
    else
        gaussian_row((gaussian_taps){row, channels, NULL, weights, radius}, values, count, false);
}

static void gaussian_last_pass(const uint16_t *const *rows, const uint16_t *weights, size_t radius,
                               uint8_t *result, size_t count)
{
    if (count < GAUSSIAN_SHORT_STEP)
        tsr_scalar_blur_tiled.gaussian_last_pass(rows, weights, radius, result, count);
    else
        gaussian_row((gaussian_taps){NULL, 0, rows, weights, radius}, result, count, true);
}

TSR_INLINE void float_widen_step(const uint8_t *pixels, float *values)
{
    const simd_u8halves loaded = simd_load_u8halves(pixels);
    const simd_s32xn zero = {0};
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const simd_s32xn wide =
            simd_signed_add_wide_u16xn(zero, simd_widen_u8halves(loaded, i / 2), i % 2);
        simd_store_f32xn(values + i * SIMD_LANES_32, simd_to_float_s32xn(wide));
    }
}

static void float_widen(const uint8_t *pixels, float *values, size_t count)
{
    if (count < SIMD_FULL_BYTES)
        tsr_scalar_blur_tiled.float_widen(pixels, values, count);
    else
        NEON_COVER(x, count, SIMD_FULL_BYTES, float_widen_step(pixels + x, values + x));
}

/* Two sets of sums, the window's and one row's, share half the registers. */
#define FLOAT_VECTORS (SIMD_REGISTERS / 4)
#define FLOAT_STEP (FLOAT_VECTORS * SIMD_LANES_32)

/* Starts from the first product, not from 0, which can change only the sign of a zero. */
TSR_INLINE void float_row_sums(const float *row, const float *weights, size_t width,
                               size_t channels, simd_f32xn *sums)
{
    TSR_UNROLL
    for (size_t v = 0; v < FLOAT_VECTORS; v++)
        sums[v] =
            simd_mul_f32xn(simd_load_f32xn(row + v * SIMD_LANES_32), simd_dup_f32xn(weights[0]));
    for (size_t i = 1; i < width; i++) {
        const simd_f32xn weight = simd_dup_f32xn(weights[i]);
        row += channels;
        TSR_UNROLL
        for (size_t v = 0; v < FLOAT_VECTORS; v++)
            sums[v] = simd_add_f32xn(
                sums[v], simd_mul_f32xn(simd_load_f32xn(row + v * SIMD_LANES_32), weight));
    }
}

TSR_INLINE void float_step(const float *const *rows, tsr_float_filter filter, void *result,
                           size_t x, bool is_last)
{
    simd_f32xn sums[FLOAT_VECTORS];
    TSR_UNROLL
    for (size_t v = 0; v < FLOAT_VECTORS; v++)
        sums[v] = simd_dup_f32xn(0);
    for (size_t j = 0; j < filter.height; j++) {
        simd_f32xn row_sums[FLOAT_VECTORS];
        float_row_sums(rows[j] + x, filter.weights + j * filter.width, filter.width,
                       filter.channels, row_sums);
        TSR_UNROLL
        for (size_t v = 0; v < FLOAT_VECTORS; v++)
            sums[v] = simd_add_f32xn(sums[v], row_sums[v]);
    }
    simd_s32xn rounded[FLOAT_VECTORS];
    TSR_UNROLL
    for (size_t v = 0; v < FLOAT_VECTORS; v++) {
        rounded[v] = simd_truncate_f32xn(simd_add_f32xn(sums[v], simd_dup_f32xn(0.5f)));
        if (!is_last)
            simd_store_f32xn((float *)result + x + v * SIMD_LANES_32, sums[v]);
        else if (v % 4 == 3)
            simd_store_saturated_s32xn((uint8_t *)result + x + v / 4 * SIMD_FULL_BYTES,
                                       rounded + v - 3);
    }
}

static void float_pass(const float *const *rows, const tsr_float_filter *filter, float *values,
                       size_t count)
{
    const tsr_float_filter own = *filter;
    if (count < FLOAT_STEP)
        tsr_scalar_blur_tiled.float_pass(rows, filter, values, count);
    else
        NEON_COVER(x, count, FLOAT_STEP, float_step(rows, own, values, x, false));
}

static void float_last_pass(const float *const *rows, const tsr_float_filter *filter,
                            uint8_t *result, size_t count)
{
    const tsr_float_filter own = *filter;
    const tsr_float_filter column = {own.weights, 1, own.height, 0};
    if (count < FLOAT_STEP)
        tsr_scalar_blur_tiled.float_last_pass(rows, filter, result, count);
    else if (own.width == 1)
        NEON_COVER(x, count, FLOAT_STEP, float_step(rows, column, result, x, true));
    else
        NEON_COVER(x, count, FLOAT_STEP, float_step(rows, own, result, x, true));
}

const tsr_blur_tiled_kernels NEON_GROUP(blur_tiled) = {
    .gaussian_widen = gaussian_widen,
    .gaussian_pass = gaussian_pass,
    .gaussian_last_pass = gaussian_last_pass,
    .float_widen = float_widen,
    .float_pass = float_pass,
    .float_last_pass = float_last_pass,
};
