#include "core/backend/kernels/resize.h"
#include "neon/geometry/resize_simd.h"

enum {
    STEP = 16,
    DEEP_STEP = 2 * SIMD_LANES_16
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

/* A constant count lets the compiler unroll the loop over the taps. */
TSR_INLINE tsr_resize_taps with_count(const tsr_resize_taps *taps, size_t count)
{
    return (tsr_resize_taps){taps->weights, count, taps->stride, taps->scale};
}

TSR_INLINE void mix_all_rows(const uint8_t *first_row, ptrdiff_t row_stride, tsr_resize_taps taps,
                             uint16_t *restrict mixed, size_t count)
{
    NEON_COVER(x, count, STEP, mix_rows_step(first_row + x, row_stride, taps, mixed + x));
}

static void mix_rows(const uint8_t *first_row, ptrdiff_t row_stride, const tsr_resize_taps *taps,
                     uint16_t *mixed, size_t count)
{
    if (count < STEP)
        tsr_scalar_resize.mix_rows(first_row, row_stride, taps, mixed, count);
    else if (taps->count == 3)
        mix_all_rows(first_row, row_stride, with_count(taps, 3), mixed, count);
    else
        mix_all_rows(first_row, row_stride, *taps, mixed, count);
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

static void mix_columns(const uint16_t *mixed, const uint32_t *firsts, size_t channels,
                        const tsr_resize_taps *taps, uint8_t *result, size_t count)
{
    const tsr_resize_taps own = *taps;
    if (count < STEP)
        tsr_scalar_resize.mix_columns(mixed, firsts, channels, taps, result, count);
    else
        NEON_COVER(x, count, STEP,
                   vst1q_u8(result + x, mix_columns_step(mixed, firsts, channels, own, x)));
}

/* Eight samples. Each 16-bit lane of `bytes` holds the places of its tap's two bytes. */
TSR_INLINE int16x8_t mix_near_samples(const uint16_t *mixed, const uint32_t *firsts,
                                      size_t channels, tsr_resize_taps taps, size_t x)
{
    const ptrdiff_t start = (ptrdiff_t)firsts[x] - (ptrdiff_t)(channels - 1);
    const uint8_t *window = (const uint8_t *)(mixed + start);
    const uint16x8_t places =
        vcombine_u16(vmovn_u32(vld1q_u32(firsts + x)), vmovn_u32(vld1q_u32(firsts + x + 4)));
    uint16x8_t bytes =
        vmlaq_n_u16(vdupq_n_u16(0x0100), places - vdupq_n_u16((uint16_t)start), 0x0202);
    sums total = no_sums();
    for (size_t t = 0; t < taps.count; t++) {
        const uint8x16_t tap =
            simd_look_up_window(window, TSR_FAR_REACH, vreinterpretq_u8_u16(bytes));
        total = add_products(total, vreinterpretq_u16_u8(tap),
                             vld1q_u16(taps.weights + t * taps.stride + x));
        bytes += vdupq_n_u16((uint16_t)(0x0202 * channels));
    }
    return means(total, taps.scale);
}

TSR_INLINE void mix_all_near_samples(const uint16_t *mixed, const uint32_t *firsts, size_t channels,
                                     tsr_resize_taps taps, uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x = neon_next_step(x, STEP, count)) {
        const int16x8_t low = mix_near_samples(mixed, firsts, channels, taps, x);
        const int16x8_t high = mix_near_samples(mixed, firsts, channels, taps, x + 8);
        vst1q_u8(result + x, simd_narrow_s16x8(low, high));
    }
}

static void mix_near_columns(const uint16_t *mixed, const uint32_t *firsts, size_t channels,
                             const tsr_resize_taps *taps, uint8_t *result, size_t count)
{
    if (count < STEP)
        tsr_scalar_resize.mix_columns(mixed, firsts, channels, taps, result, count);
    else if (taps->count == 3)
        mix_all_near_samples(mixed, firsts, channels, with_count(taps, 3), result, count);
    else
        mix_all_near_samples(mixed, firsts, channels, *taps, result, count);
}

/* The high and the low seven bits of the weights make a sum each, and both fit 16 bits. */
typedef struct row_weights {
    uint8_t high[3], low[3];
} row_weights;

TSR_INLINE uint16x8_t weigh_rows(const uint8x16_t *pixels, const uint8_t *weights, size_t taps,
                                 size_t half)
{
    uint16x8_t sum = simd_mul_long_u8x16(pixels[0], vdupq_n_u8(weights[0]), half);
    TSR_UNROLL
    for (size_t t = 1; t < taps; t++)
        sum = simd_mla_long_u8x16(sum, pixels[t], weights[t], half);
    return sum;
}

TSR_INLINE void mix_three_rows_step(const uint8_t *const rows[3], size_t x, row_weights weights,
                                    size_t taps, bool has_low_bits, uint16_t *mixed)
{
    uint8x16_t pixels[2][3];
    TSR_UNROLL
    for (size_t t = 0; t < taps; t++) {
        uint8x16_t row[2];
        simd_load_window(rows[t] + x, 2 * STEP, row);
        SIMD_FOR_EACH_HALF (part)
            pixels[part][t] = row[part];
    }
    TSR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        uint16x8_t sum = weigh_rows(pixels[i / 2], weights.high, taps, i % 2);
        if (has_low_bits)
            sum += weigh_rows(pixels[i / 2], weights.low, taps, i % 2) >> 7;
        vst1q_u16(mixed, sum);
        SIMD_PASS_BYTES(mixed, 16);
    }
}

TSR_INLINE void mix_all_of_three_rows(const uint8_t *const rows[3], row_weights weights,
                                      size_t taps, bool has_low_bits, uint16_t *restrict mixed,
                                      size_t count)
{
    NEON_COVER(x, count, 2 * STEP,
               mix_three_rows_step(rows, x, weights, taps, has_low_bits, mixed + x));
}

static void mix_three_rows(const uint8_t *first_row, ptrdiff_t row_stride,
                           const uint16_t weights[3], uint16_t *mixed, size_t count)
{
    const uint8_t *rows[3];
    row_weights split;
    TSR_UNROLL
    for (ptrdiff_t t = 0; t < 3; t++) {
        rows[t] = weights[t] ? first_row + t * row_stride : first_row;
        split.high[t] = (uint8_t)(weights[t] >> 7);
        split.low[t] = weights[t] & 127;
    }
    if (count < 2 * STEP)
        tsr_scalar_resize.mix_three_rows(first_row, row_stride, weights, mixed, count);
    else if (weights[2])
        mix_all_of_three_rows(rows, split, 3, true, mixed, count);
    else if (split.low[0])
        mix_all_of_three_rows(rows, split, 2, true, mixed, count);
    else
        mix_all_of_three_rows(rows, split, 2, false, mixed, count);
}

/* Each tap has a window of its own, so that one vector of offsets and the near reach will do. */
TSR_INLINE uint8x16_t mix_group(const uint16_t *mixed, size_t channels, const tsr_area_group *group,
                                size_t reach)
{
    const uint8x16_t offsets[2] = {vld1q_u8(group->offsets[0]), vld1q_u8(group->offsets[8])};
    const uint16_t *windows[2] = {mixed + group->sources[0], mixed + group->sources[1]};
    int16x8_t levels[2] = {vdupq_n_s16(0), vdupq_n_s16(0)};
    TSR_UNROLL
    for (size_t t = 0; t < 3; t++) {
        const int16x8_t weights[2] = {vld1q_s16(group->weights[t]),
                                      vld1q_s16(group->weights[t] + 8)};
        SIMD_FOR_EACH_HALF (half) {
            const uint8_t *window = (const uint8_t *)(windows[half] + t * channels);
            levels[half] += simd_mul_q15_s16x8(
                (int16x8_t)simd_look_up_window(window, reach, offsets[half]), weights[half]);
        }
    }
    return SIMD_ROUND_NARROW_U16X8((uint16x8_t)levels[0], (uint16x8_t)levels[1], 7);
}

TSR_INLINE void mix_groups(const uint16_t *mixed, size_t channels, const tsr_area_group *groups,
                           size_t count, size_t reach, uint8_t *result)
{
    for (const tsr_area_group *group = groups; group != groups + count; group++)
        vst1q_u8(result + group->destination, mix_group(mixed, channels, group, reach));
}

static void mix_three_columns(const uint16_t *mixed, size_t channels, const tsr_area_group *groups,
                              size_t count, size_t reach, uint8_t *result)
{
    if (reach == TSR_NEAR_REACH)
        mix_groups(mixed, channels, groups, count, TSR_NEAR_REACH, result);
    else
        mix_groups(mixed, channels, groups, count, TSR_FAR_REACH, result);
}

/* A sample's third tap is the first of the next sample. */
static void halve_columns(const uint16_t *mixed, const tsr_area_group *groups, size_t count,
                          uint8_t *result)
{
    for (const tsr_area_group *group = groups; group != groups + count; group++) {
        const size_t x = group->destination;
        const int16_t *values = (const int16_t *)mixed + 2 * x;
        const int16x8x2_t pairs[2] = {simd_load_pairs_s16x8(values),
                                      simd_load_pairs_s16x8(values + 16)};
        const int16x8_t following[2] = {pairs[1].val[0], vld1q_s16(values + 32)};
        int16x8_t levels[2];
        SIMD_FOR_EACH_HALF (half) {
            const int16x8_t taps[3] = {pairs[half].val[0], pairs[half].val[1],
                                       vextq_s16(pairs[half].val[0], following[half], 1)};
            levels[half] = vdupq_n_s16(0);
            TSR_UNROLL
            for (size_t t = 0; t < 3; t++)
                levels[half] +=
                    simd_mul_q15_s16x8(taps[t], vld1q_s16(group->weights[t] + 8 * half));
        }
        vst1q_u8(result + x,
                 SIMD_ROUND_NARROW_U16X8((uint16x8_t)levels[0], (uint16x8_t)levels[1], 7));
    }
}

/* A tsr_lerp_group in registers, where it serves both rows. */
typedef struct lerp_lanes {
    uint8x16_t offsets[2];
    uint8x16_t weights[4];
    size_t source, destination;
} lerp_lanes;

TSR_INLINE void interpolate_lanes(tsr_lerp_row row, lerp_lanes lanes, size_t reach)
{
    const uint8_t *upper = row.taps[0] + lanes.source, *lower = row.taps[1] + lanes.source;
    uint16x8_t columns[2][2], levels[2];
    SIMD_FOR_EACH_HALF (side) {
        const uint8x16_t top = simd_look_up_window(upper, reach, lanes.offsets[side]);
        const uint8x16_t bottom = simd_look_up_window(lower, reach, lanes.offsets[side]);
        SIMD_FOR_EACH_HALF (half)
            columns[side][half] =
                simd_mla_long_u8x16(simd_mul_long_u8x16(bottom, vdupq_n_u8(row.weight), half), top,
                                    (uint8_t)-row.weight, half);
    }
    SIMD_FOR_EACH_HALF (half)
        levels[half] = simd_lerp_q16_u16x8(columns[0][half], (uint16x8_t)lanes.weights[half],
                                           columns[1][half], (uint16x8_t)lanes.weights[2 + half]);
    vst1q_u8(row.result + lanes.destination,
             SIMD_ROUND_NARROW_U16X8(levels[0], levels[1], TSR_ROW_BITS));
}

TSR_INLINE void interpolate_within(const tsr_lerp_row rows[2], const tsr_lerp_group *groups,
                                   size_t count, size_t reach)
{
    const tsr_lerp_row first = rows[0], second = rows[1];
    for (const tsr_lerp_group *group = groups; group != groups + count; group++) {
        lerp_lanes lanes = {{vld1q_u8(group->offsets[0]), vld1q_u8(group->offsets[1])},
                            .source = group->source,
                            .destination = group->destination};
        simd_load_window((const uint8_t *)group->weights, sizeof group->weights, lanes.weights);
        interpolate_lanes(first, lanes, reach);
        interpolate_lanes(second, lanes, reach);
    }
}

static void interpolate(const tsr_lerp_row rows[2], const tsr_lerp_group *groups, size_t count,
                        size_t reach)
{
    if (reach == TSR_NEAR_REACH)
        interpolate_within(rows, groups, count, TSR_NEAR_REACH);
    else
        interpolate_within(rows, groups, count, TSR_FAR_REACH);
}

/* Makes `bytes` / 2 results, for 32 or 64 bytes of each row. */
TSR_INLINE void halve_step(const uint8_t *upper, const uint8_t *lower, uint8_t *result,
                           size_t bytes)
{
    simd_prefetch(upper, 2 * (lower - upper));
    simd_prefetch(lower, 2 * (lower - upper));
    uint8x16_t top[4], bottom[4];
    simd_load_window(upper, bytes, top);
    simd_load_window(lower, bytes, bottom);
    uint16x8_t totals[4];
    TSR_UNROLL
    for (size_t i = 0; i < bytes / 16; i++)
        totals[i] = simd_pairwise_accumulate_u8x16(simd_pairwise_add_u8x16(top[i]), bottom[i]);
    TSR_UNROLL
    for (size_t i = 0; i < bytes / 32; i++)
        vst1q_u8(result + 16 * i, SIMD_ROUND_NARROW_U16X8(totals[2 * i], totals[2 * i + 1], 2));
}

static void halve(const uint8_t *upper, const uint8_t *lower, uint8_t *result, size_t count)
{
    if (count < STEP)
        tsr_scalar_resize.halve(upper, lower, result, count);
    else if (count < 2 * STEP)
        NEON_COVER(x, count, STEP, halve_step(upper + 2 * x, lower + 2 * x, result + x, 32));
    else
        NEON_COVER(x, count, 2 * STEP, halve_step(upper + 2 * x, lower + 2 * x, result + x, 64));
}

TSR_INLINE void sum_all_deep_rows(const uint16_t *first_row, ptrdiff_t row_step,
                                  tsr_resize_taps taps, uint32_t *restrict totals, size_t count)
{
    for (size_t x = 0; x < count; x = neon_next_step(x, DEEP_STEP, count)) {
        simd_u32xn total[4] = {0};
        for (size_t t = 0; t < taps.count; t++) {
            const uint16_t *row = first_row + (ptrdiff_t)t * row_step + x;
            const uint32_t weight = taps.weights[t * taps.stride];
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

static void sum_deep_rows(const uint16_t *first_row, ptrdiff_t row_step,
                          const tsr_resize_taps *taps, uint32_t *totals, size_t count)
{
    if (count < DEEP_STEP) {
        tsr_scalar_resize.sum_deep_rows(first_row, row_step, taps, totals, count);
    } else if (taps->count == 2) {
        const uint16_t weights[2] = {taps->weights[0], taps->weights[taps->stride]};
        sum_all_deep_rows(first_row, row_step, (tsr_resize_taps){weights, 2, 1, 1}, totals, count);
    } else {
        sum_all_deep_rows(first_row, row_step, *taps, totals, count);
    }
}

/* Floats come within a tenth of the mean, so their whole part is the rounded mean or 1 less. The
 * remainder tells which, and is small enough to be found in products that wrap. */
TSR_INLINE simd_s32xn deep_means(const uint32_t *totals, const uint32_t *firsts, simd_s32xn weight,
                                 tsr_deep_totals of)
{
    const uint32_t total = (uint32_t)(of.across * of.down);
    simd_s32xn pair[2];
    simd_gather_pairs_s32xn((const int32_t *)totals, firsts, pair);
    const simd_s32xn left = pair[0], rise = pair[1] - pair[0];
    const simd_f32xn share =
        simd_mul_f32xn(simd_to_float_s32xn(weight), simd_dup_f32xn(1 / (float)of.across));
    const simd_f32xn sum =
        simd_add_f32xn(simd_to_float_s32xn(left), simd_mul_f32xn(simd_to_float_s32xn(rise), share));
    const simd_s32xn mean =
        simd_truncate_f32xn(simd_mul_f32xn(sum, simd_dup_f32xn(1 / (float)of.down)));
    const simd_u32xn remainder = (simd_u32xn)left * (uint32_t)of.across +
                                 (simd_u32xn)rise * (simd_u32xn)weight - (simd_u32xn)mean * total;
    return mean - ((simd_s32xn)remainder > (int32_t)(total - 1) / 2);
}

static void mix_deep_columns(const uint32_t *totals, const uint32_t *firsts,
                             const tsr_resize_taps *taps, tsr_deep_totals of, uint16_t *result,
                             size_t count)
{
    if (count < SIMD_LANES_16 || taps->count != 2 || of.across > INT16_MAX || of.down > INT16_MAX) {
        tsr_scalar_resize.mix_deep_columns(totals, firsts, taps, of, result, count);
        return;
    }
    const uint16_t *right_weights = taps->weights + taps->stride;
    for (size_t x = 0; x < count; x = neon_next_step(x, SIMD_LANES_16, count)) {
        const simd_u16xn weights = simd_load_u16xn(right_weights + x);
        simd_s32xn levels[2];
        SIMD_FOR_EACH_HALF (half)
            levels[half] = deep_means(totals, firsts + x + half * SIMD_LANES_32,
                                      simd_widen_u16xn(weights, half), of);
        simd_store_u16xn(result + x, simd_narrow_s32xn(levels[0], levels[1]));
    }
}

static void pick(const uint8_t *row, const uint32_t *starts, const uint8_t *offsets,
                 uint8_t *result, size_t count)
{
    for (size_t i = 0; i < count; i++, offsets += TSR_PICK_BYTES, result += TSR_PICK_BYTES)
        vst1q_u8(result, simd_look_up_window(row + starts[i], TSR_NEAR_REACH, vld1q_u8(offsets)));
}

const tsr_resize_kernels NEON_GROUP(resize) = {.mix_rows = mix_rows,
                                               .mix_columns = mix_columns,
                                               .mix_near_columns = mix_near_columns,
                                               .mix_three_rows = mix_three_rows,
                                               .mix_three_columns = mix_three_columns,
                                               .halve_columns = halve_columns,
                                               .interpolate = interpolate,
                                               .halve = halve,
                                               .sum_deep_rows = sum_deep_rows,
                                               .mix_deep_columns = mix_deep_columns,
                                               .pick = pick};
