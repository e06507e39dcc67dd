#include "core/backend/kernels/blur_tiled.h"
#include "core/base/common.h"

static void gaussian_widen(const uint8_t *pixels, uint16_t *values, size_t count)
{
    for (size_t x = 0; x < count; x++)
        values[x] = (uint16_t)(pixels[x] << 7);
}

/* The weights add up to 2^15 and 32 terms each round up by half at most, so a pass raises the
 * largest value by no more than 16. The centre counts as a pair of itself. */
static inline int32_t weigh_pair(uint16_t a, uint16_t b, uint16_t weight)
{
    return (((a + b + 1) >> 1) * weight + (1 << 14)) >> 15;
}

static void gaussian_pass(const uint16_t *row, size_t channels, const uint16_t *weights,
                          size_t radius, uint16_t *values, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        int32_t sum = 0;
        for (size_t d = 0; d <= radius; d++)
            sum += weigh_pair((row - d * channels)[x], (row + d * channels)[x], weights[d]);
        values[x] = (uint16_t)sum;
    }
}

static void gaussian_last_pass(const uint16_t *const *rows, const uint16_t *weights, size_t radius,
                               uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        int32_t sum = 0;
        for (size_t d = 0; d <= radius; d++)
            sum += weigh_pair((*(rows - d))[x], rows[d][x], weights[d]);
        result[x] = (uint8_t)((sum + 64) >> 7);
    }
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

const tsr_blur_tiled_kernels tsr_scalar_blur_tiled = {
    .gaussian_widen = gaussian_widen,
    .gaussian_pass = gaussian_pass,
    .gaussian_last_pass = gaussian_last_pass,
    .float_widen = float_widen,
    .float_pass = float_pass,
    .float_last_pass = float_last_pass,
};
