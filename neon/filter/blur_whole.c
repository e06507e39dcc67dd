#include "core/backend/kernels/blur_whole.h"
#include "neon/filter/blur_whole_simd.h"

enum {
    VECTORS = 2 * SIMD_STEP_VECTORS
};

TSR_INLINE void down_step(const uint8_t *const *rows, const uint16_t *weights, size_t tap_count,
                          uint16_t *sums, size_t x)
{
    simd_u16xn totals[VECTORS] = {0};
    for (size_t t = 0; t < tap_count; t++) {
        TSR_UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            const simd_u8halves row = simd_load_u8halves(rows[t] + x + i / 2 * SIMD_FULL_BYTES);
            totals[i] += simd_widen_u8halves(row, i % 2) * simd_dup_u16xn(weights[t]);
        }
    }
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        simd_store_u16xn(sums + x + i * SIMD_LANES_16, totals[i]);
}

/* `tap_count` is a constant for the usual sides, whose weights then stay in registers. */
TSR_INLINE void sum_down(const uint8_t *const *rows, const uint16_t *weights, size_t tap_count,
                         uint16_t *sums, size_t count)
{
    NEON_COVER(x, count, SIMD_STEP, down_step(rows, weights, tap_count, sums, x));
}

static void vertical(const uint8_t *const *rows, const tsr_whole_taps *taps, uint16_t *sums,
                     size_t count)
{
    const uint16_t *w = taps->weights;
    if (count < SIMD_STEP)
        tsr_scalar_blur_whole.vertical(rows, taps, sums, count);
    else if (taps->count == 3)
        sum_down((const uint8_t *[]){rows[0], rows[1], rows[2]}, (uint16_t[]){w[0], w[1], w[2]}, 3,
                 sums, count);
    else if (taps->count == 5)
        sum_down((const uint8_t *[]){rows[0], rows[1], rows[2], rows[3], rows[4]},
                 (uint16_t[]){w[0], w[1], w[2], w[3], w[4]}, 5, sums, count);
    else
        sum_down(rows, w, taps->count, sums, count);
}

TSR_INLINE void across_step(const uint16_t *sums, size_t channels, const uint16_t *weights,
                            size_t tap_count, tsr_whole_rounding rounding, uint8_t *result)
{
    simd_u16xn totals[VECTORS];
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        totals[i] = simd_dup_u16xn(rounding.start);
    for (size_t t = 0; t < tap_count; t++, sums += channels) {
        TSR_UNROLL
        for (size_t i = 0; i < VECTORS; i++)
            totals[i] += simd_load_u16xn(sums + i * SIMD_LANES_16) * simd_dup_u16xn(weights[t]);
    }
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        totals[i] =
            simd_saturating_sub_u16xn(totals[i], simd_dup_u16xn(rounding.zero)) >> rounding.shift;
    TSR_UNROLL
    for (size_t i = 0; i < VECTORS; i += 2)
        simd_store_saturated_u16xn(result + i * SIMD_LANES_16, totals[i], totals[i + 1]);
}

TSR_INLINE void sum_across(const uint16_t *sums, size_t channels, const uint16_t *weights,
                           size_t tap_count, tsr_whole_rounding rounding, uint8_t *result,
                           size_t count)
{
    NEON_COVER(x, count, SIMD_STEP,
               across_step(sums + x, channels, weights, tap_count, rounding, result + x));
}

static void horizontal(const uint16_t *sums, size_t channels, const tsr_whole_taps *taps,
                       const tsr_whole_rounding *rounding, uint8_t *result, size_t count)
{
    const uint16_t *w = taps->weights;
    if (count < SIMD_STEP)
        tsr_scalar_blur_whole.horizontal(sums, channels, taps, rounding, result, count);
    else if (taps->count == 3)
        sum_across(sums, channels, (uint16_t[]){w[0], w[1], w[2]}, 3, *rounding, result, count);
    else if (taps->count == 5)
        sum_across(sums, channels, (uint16_t[]){w[0], w[1], w[2], w[3], w[4]}, 5, *rounding, result,
                   count);
    else
        sum_across(sums, channels, w, taps->count, *rounding, result, count);
}

const tsr_blur_whole_kernels NEON_GROUP(blur_whole) = {vertical, horizontal};
