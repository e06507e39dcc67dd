#include "core/scalar/scalar.h"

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
        const int32_t mean = ((*(taps - d))[x] + taps[d][x] + 1) >> 1;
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

const tsr_blur_tiled_kernels tsr_scalar_blur_tiled = {
    .gaussian_widen = gaussian_widen,
    .gaussian_pass = gaussian_pass,
    .gaussian_last_pass = gaussian_last_pass,
    .float_widen = float_widen,
    .float_pass = float_pass,
    .float_last_pass = float_last_pass,
};
