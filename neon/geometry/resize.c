#include "core/backend/kernels/resize.h"
#include "neon/geometry/resize_simd.h"

enum {
    STEP = 16
};

/* The sums of eight lanes. */
typedef struct sums {
    uint32x4_t halves[2];
} sums;

TSR_INLINE sums no_sums(void)
{
    return (sums){{vdupq_n_u32(0), vdupq_n_u32(0)}};
}

TSR_INLINE sums add_products(sums total, uint16x8_t values, uint16x8_t weights)
{
    SIMD_FOR_EACH_HALF (half)
        total.halves[half] = simd_mla_long_u16x8(total.halves[half], values, weights, half);
    return total;
}

TSR_INLINE int16x8_t means(sums total, float scale)
{
    int32x4_t rounded[2];
    SIMD_FOR_EACH_HALF (half) {
        const float32x4_t sum = vcvtq_f32_s32(vreinterpretq_s32_u32(total.halves[half]));
        rounded[half] =
            simd_truncate_f32x4(vaddq_f32(vmulq_f32(sum, vdupq_n_f32(scale)), vdupq_n_f32(0.5f)));
    }
    return simd_narrow_s32x4(rounded[0], rounded[1]);
}

TSR_INLINE void mix_rows_step(const uint8_t *pixels, ptrdiff_t row_stride, tsr_resize_taps taps,
                              uint16_t *mixed)
{
    sums total[2] = {no_sums(), no_sums()};
    for (size_t t = 0; t < taps.count; t++) {
        const uint8x16_t row = vld1q_u8(pixels + (ptrdiff_t)t * row_stride);
        const uint16x8_t weight = vdupq_n_u16(taps.weights[t * taps.stride]);
        SIMD_FOR_EACH_HALF (half)
            total[half] = add_products(total[half], simd_widen_u8x16(row, half), weight);
    }
    SIMD_FOR_EACH_HALF (half)
        vst1q_u16(mixed + 8 * half, vreinterpretq_u16_s16(means(total[half], taps.scale)));
}

static void mix_rows(const uint8_t *first_row, ptrdiff_t row_stride, const tsr_resize_taps *taps,
                     uint16_t *mixed, size_t count)
{
    const tsr_resize_taps own = *taps;
    if (count < STEP)
        tsr_scalar_resize.mix_rows(first_row, row_stride, taps, mixed, count);
    else
        NEON_COVER(x, count, STEP, mix_rows_step(first_row + x, row_stride, own, mixed + x));
}

/* The weight is negated because signed lanes reach -2^15 but not 2^15. */
TSR_INLINE void blend_rows_step(const uint8_t *upper, const uint8_t *lower,
                                simd_u16xn negated_weight, uint16_t *mixed)
{
    simd_prefetch_pages(upper, 1);
    simd_prefetch_pages(lower, 1);
    const simd_u8halves rows[2] = {simd_load_u8halves(upper), simd_load_u8halves(lower)};
    SIMD_FOR_EACH_HALF (half) {
        const simd_u16xn base = simd_widen_to_q7_u8halves(rows[0], half);
        const simd_u16xn fall = base - simd_widen_to_q7_u8halves(rows[1], half);
        simd_store_u16xn(mixed + half * SIMD_LANES_16,
                         base + simd_signed_mul_q15_u16xn(fall, negated_weight));
    }
}

static void blend_rows(const uint8_t *upper, const uint8_t *lower, uint16_t weight, uint16_t *mixed,
                       size_t count)
{
    const simd_u16xn negated = -simd_dup_u16xn(weight);
    if (count < SIMD_FULL_BYTES)
        tsr_scalar_resize.blend_rows(upper, lower, weight, mixed, count);
    else
        NEON_COVER(x, count, SIMD_FULL_BYTES,
                   blend_rows_step(upper + x, lower + x, negated, mixed + x));
}

TSR_INLINE uint8x16_t mix_columns_step(const uint16_t *mixed, const uint32_t *firsts,
                                       size_t channels, tsr_resize_taps taps, size_t x)
{
    int16x8_t levels[2];
    SIMD_FOR_EACH_HALF (half) {
        const size_t start = x + 8 * half;
        sums total = no_sums();
        for (size_t t = 0; t < taps.count; t++)
            total = add_products(total, simd_gather_u16x8(mixed + t * channels, firsts + start),
                                 vld1q_u16(taps.weights + t * taps.stride + start));
        levels[half] = means(total, taps.scale);
    }
    return simd_narrow_s16x8(levels[0], levels[1]);
}

/* The two taps of a grey pixel lie side by side, so one load fetches both. */
TSR_INLINE void mix_neighbours_step(const uint16_t *mixed, const uint32_t *firsts,
                                    tsr_resize_taps taps, uint8_t *result, size_t x)
{
    simd_s32xn levels[4];
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const size_t start = x + i * SIMD_LANES_32;
        const uint16_t *weights = taps.weights + start;
        const simd_s32xn sum =
            simd_gather_lerp_s32xn(mixed, firsts + start, weights, weights + taps.stride);
        const simd_f32xn mean =
            simd_mul_f32xn(simd_to_float_s32xn(sum), simd_dup_f32xn(taps.scale));
        levels[i] = simd_truncate_f32xn(simd_add_f32xn(mean, simd_dup_f32xn(0.5f)));
    }
    simd_store_narrow_s32xn(result + x, levels);
}

static void mix_columns(const uint16_t *mixed, const uint32_t *firsts, size_t channels,
                        const tsr_resize_taps *taps, uint8_t *result, size_t count)
{
    const tsr_resize_taps own = *taps;
    if (count < STEP)
        tsr_scalar_resize.mix_columns(mixed, firsts, channels, taps, result, count);
    else if (channels == 1 && own.count == 2 && count >= SIMD_FULL_BYTES)
        NEON_COVER(x, count, SIMD_FULL_BYTES, mix_neighbours_step(mixed, firsts, own, result, x));
    else
        NEON_COVER(x, count, STEP,
                   vst1q_u8(result + x, mix_columns_step(mixed, firsts, channels, own, x)));
}

TSR_INLINE uint8x16_t halve_step(const uint8_t *upper, const uint8_t *lower)
{
    int16x8_t totals[2];
    simd_prefetch(upper, 2 * (lower - upper));
    simd_prefetch(lower, 2 * (lower - upper));
    SIMD_FOR_EACH_HALF (half) {
        const uint16x8_t top =
            simd_pairwise_accumulate_u8x16(vdupq_n_u16(2), vld1q_u8(upper + 16 * half));
        totals[half] =
            vreinterpretq_s16_u16(simd_pairwise_accumulate_u8x16(top, vld1q_u8(lower + 16 * half)));
    }
    return SIMD_SHIFT_NARROW_SATURATE_S16X8(totals[0], totals[1], 2);
}

static void halve(const uint8_t *upper, const uint8_t *lower, uint8_t *result, size_t count)
{
    if (count < STEP)
        tsr_scalar_resize.halve(upper, lower, result, count);
    else
        NEON_COVER(x, count, STEP, vst1q_u8(result + x, halve_step(upper + 2 * x, lower + 2 * x)));
}

static void sum_deep_rows(const uint16_t *first_row, ptrdiff_t row_step,
                          const tsr_resize_taps *taps, uint32_t *totals, size_t count)
{
    const size_t step = 2 * SIMD_LANES_16;
    if (count < step) {
        tsr_scalar_resize.sum_deep_rows(first_row, row_step, taps, totals, count);
        return;
    }
    const tsr_resize_taps own = *taps;
    for (size_t x = 0; x < count; x = neon_next_step(x, step, count)) {
        simd_u32xn total[4] = {0};
        for (size_t t = 0; t < own.count; t++) {
            const uint16_t *row = first_row + (ptrdiff_t)t * row_step + x;
            const uint32_t weight = own.weights[t * own.stride];
            TSR_UNROLL
            for (size_t i = 0; i < 4; i++)
                total[i] += weight * (simd_u32xn)simd_widen_u16xn(
                                         simd_load_u16xn(row + i / 2 * SIMD_LANES_16), i % 2);
        }
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            simd_store_s32xn((int32_t *)totals + x + i * SIMD_LANES_32, (simd_s32xn)total[i]);
    }
}

static void pick(const uint8_t *row, const uint32_t *starts, const uint8_t *offsets,
                 uint8_t *result, size_t count)
{
    for (size_t i = 0; i < count; i++, offsets += TSR_PICK_BYTES, result += TSR_PICK_BYTES)
        vst1q_u8(result, simd_pick_from_32_u8x16(row + starts[i], vld1q_u8(offsets)));
}

const tsr_resize_kernels NEON_GROUP(resize) = {.mix_rows = mix_rows,
                                               .blend_rows = blend_rows,
                                               .mix_columns = mix_columns,
                                               .halve = halve,
                                               .sum_deep_rows = sum_deep_rows,
                                               .pick = pick};
