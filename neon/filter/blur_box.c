#include "core/backend/kernels/blur_box.h"
#include "neon/filter/blur_box_simd.h"

/* The kernels of the box read what they write, so they end in a scalar tail, not in an overlap. */
static void box_add_row(const uint8_t *row, uint16_t *sums, size_t count)
{
    size_t x = 0;
    for (; x + SIMD_FULL_BYTES <= count; x += SIMD_FULL_BYTES) {
        const simd_u8halves pixels = simd_load_u8halves(row + x);
        const simd_u16xn low = simd_load_u16xn(sums + x);
        const simd_u16xn high = simd_load_u16xn(sums + x + SIMD_LANES_16);
        simd_store_u16xn(sums + x, simd_mla_long_u8halves(low, pixels, 1, 0));
        simd_store_u16xn(sums + x + SIMD_LANES_16, simd_mla_long_u8halves(high, pixels, 1, 1));
    }
    tsr_scalar_blur_box.add_row(row + x, sums + x, count - x);
}

/* Each vector is scanned on its own, so only one add and one shuffle wait for the vector before. */
TSR_INLINE void box_prefix(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                           size_t count, size_t channels)
{
    uint16x8_t last = vdupq_n_u16(0);
    TSR_UNROLL
    for (size_t i = 1; i <= channels; i++)
        last[8 - i] = *(prefix - i);
    const size_t whole = count - count % SIMD_STEP;
    for (size_t x = 0; x < whole; x += SIMD_STEP) {
        const uint8x16_t in[2] = {vld1q_u8(entering + x), vld1q_u8(entering + x + 16)};
        const uint8x16_t out[2] = {vld1q_u8(leaving + x), vld1q_u8(leaving + x + 16)};
        uint16x8_t sums[4];
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const uint16x8_t change = (uint16x8_t)simd_sub_long_u8x16(in[i / 2], out[i / 2], i % 2);
            sums[i] = last =
                simd_prefix_sum_u16x8(change, channels) + simd_dup_last_pixel_u16x8(last, channels);
        }
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            vst1q_u16(prefix + x + 8 * i, sums[i]);
    }
    if (whole < count)
        tsr_scalar_blur_box.prefix[channels / 2](entering + whole, leaving + whole, prefix + whole,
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
                               simd_s32xn moved[4])
{
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const uint16_t *start = prefix + i / 2 * SIMD_LANES_16;
        const simd_u16xn change = simd_load_u16xn(start + span) - simd_load_u16xn(start);
        moved[i] =
            simd_signed_add_wide_u16xn(simd_load_s32xn(sums + i * SIMD_LANES_32), change, i % 2);
    }
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++)
        simd_store_s32xn(sums + i * SIMD_LANES_32, moved[i]);
}

static void box_slide(const uint16_t *prefix, size_t span, int32_t *sums, size_t count)
{
    const size_t whole = count - count % SIMD_FULL_BYTES;
    for (size_t x = 0; x < whole; x += SIMD_FULL_BYTES) {
        simd_s32xn moved[4];
        box_slide_step(prefix + x, span, sums + x, moved);
    }
    if (whole < count)
        tsr_scalar_blur_box.slide(prefix + whole, span, sums + whole, count - whole);
}

static void box_mean(const uint16_t *prefix, size_t span, int32_t *sums,
                     const tsr_box_divisor *divisor, uint8_t *result, size_t count)
{
    const tsr_box_divisor own = *divisor;
    const size_t whole = count - count % SIMD_FULL_BYTES;
    for (size_t x = 0; x < whole; x += SIMD_FULL_BYTES) {
        simd_s32xn means[4];
        simd_prefetch_for_store(result + x);
        box_slide_step(prefix + x, span, sums + x, means);
        TSR_UNROLL
        for (size_t i = 0; i < 4; i++)
            means[i] = simd_mul_shift_s32xn(means[i], own.multiplier, own.shift);
        simd_store_narrow_s32xn(result + x, means);
    }
    if (whole < count)
        tsr_scalar_blur_box.mean(prefix + whole, span, sums + whole, divisor, result + whole,
                                 count - whole);
}

const tsr_blur_box_kernels NEON_GROUP(blur_box) = {
    .add_row = box_add_row,
    .prefix = {box_prefix_1, box_prefix_3, box_prefix_4},
    .slide = box_slide,
    .mean = box_mean,
};
