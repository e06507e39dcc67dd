#include "core/scalar/scalar.h"

TSR_INLINE int32_t small_weight(tsr_small_blur filter, int32_t index)
{
    return filter == TSR_SMALL_BOX_3 ? 1 : tsr_fixed_gaussian_weights[filter - 1][index];
}

/* At most 64 * 255. */
TSR_INLINE void small_vertical(const uint8_t *const *rows, uint16_t *sums, size_t count,
                               tsr_small_blur filter)
{
    for (size_t x = 0; x < count; x++) {
        int32_t sum = 0;
        for (int32_t i = 0; i <= 2 * tsr_small_blur_radius(filter); i++)
            sum += small_weight(filter, i) * rows[i][x];
        sums[x] = (uint16_t)sum;
    }
}

TSR_INLINE void small_horizontal(const uint16_t *sums, size_t channels, uint8_t *result,
                                 size_t count, tsr_small_blur filter)
{
    const int32_t radius = tsr_small_blur_radius(filter);
    const uint32_t total_weight = filter == TSR_SMALL_BOX_3 ? 9 : 1u << (4 * radius);
    for (size_t x = 0; x < count; x++) {
        int32_t sum = 0;
        for (int32_t i = -radius; i <= radius; i++)
            sum += small_weight(filter, i + radius) * (sums + x)[i * (ptrdiff_t)channels];
        result[x] = (uint8_t)(((uint32_t)sum + total_weight / 2) / total_weight);
    }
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

static void box_add_row(const uint8_t *row, uint16_t *sums, size_t count)
{
    for (size_t x = 0; x < count; x++)
        sums[x] = (uint16_t)(sums[x] + row[x]);
}

TSR_INLINE void box_prefix(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                           size_t count, size_t channels)
{
    const uint16_t *before = prefix - channels;
    for (size_t x = 0; x < count; x++)
        prefix[x] = (uint16_t)(before[x] + entering[x] - leaving[x]);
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

static void box_slide(const uint16_t *prefix, size_t span, int32_t *sums, size_t count)
{
    for (size_t x = 0; x < count; x++)
        sums[x] += (int16_t)(prefix[x + span] - prefix[x]);
}

static void box_mean(const uint16_t *prefix, size_t span, int32_t *sums,
                     const tsr_box_divisor *divisor, uint8_t *result, size_t count)
{
    const int64_t multiplier = divisor->multiplier;
    const int32_t shift = 31 + divisor->shift;
    box_slide(prefix, span, sums, count);
    for (size_t x = 0; x < count; x++)
        result[x] = (uint8_t)((sums[x] * multiplier) >> shift);
}

static void gaussian_widen(const uint8_t *pixels, uint16_t *values, size_t count)
{
    for (size_t x = 0; x < count; x++)
        values[x] = (uint16_t)(pixels[x] << 7);
}

/* The weights add up to 2^15 and 32 terms each round up by half at most, so a pass raises the
 * largest value by no more than 16. */
TSR_INLINE int32_t gaussian_at(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                               size_t x)
{
    int32_t sum = (taps[0][x] * weights[0] + (1 << 14)) >> 15;
    for (size_t d = 1; d <= radius; d++) {
        const int32_t mean = (taps[2 * d - 1][x] + taps[2 * d][x] + 1) >> 1;
        sum += (mean * weights[d] + (1 << 14)) >> 15;
    }
    return sum;
}

static void gaussian_pass(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                          uint16_t *values, size_t count)
{
    for (size_t x = 0; x < count; x++)
        values[x] = (uint16_t)gaussian_at(taps, weights, radius, x);
}

static void gaussian_last_pass(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                               uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++)
        result[x] = (uint8_t)((gaussian_at(taps, weights, radius, x) + 64) >> 7);
}

static void float_widen(const uint8_t *pixels, float *values, size_t count)
{
    for (size_t x = 0; x < count; x++)
        values[x] = pixels[x];
}

/* Summing each row apart keeps the roundings on any product's way to width + height. */
TSR_INLINE float float_at(const float *const *rows, const tsr_float_filter *filter, size_t x)
{
    float sum = 0;
    for (size_t j = 0; j < filter->height; j++) {
        const float *weights = filter->weights + j * filter->width;
        float row_sum = 0;
        for (size_t i = 0; i < filter->width; i++)
            row_sum += weights[i] * rows[j][x + i * filter->channels];
        sum += row_sum;
    }
    return sum;
}

static void float_pass(const float *const *rows, const tsr_float_filter *filter, float *values,
                       size_t count)
{
    for (size_t x = 0; x < count; x++)
        values[x] = float_at(rows, filter, x);
}

static void float_last_pass(const float *const *rows, const tsr_float_filter *filter,
                            uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++)
        result[x] = (uint8_t)tsr_clamp((int32_t)(float_at(rows, filter, x) + 0.5f), 0, UINT8_MAX);
}

static void copy_alpha(const uint8_t *source, uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++)
        result[4 * x + 3] = source[4 * x + 3];
}

const tsr_blur_kernels tsr_scalar_blur = {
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
