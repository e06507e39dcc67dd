/* Kernels of the blurs, whose arithmetic jobs/blur.h defines. A count is one of samples, so
 * neighbours in a row are `channels` apart. */
#ifndef TARSIER_CORE_BASE_KERNELS_BLUR_H
#define TARSIER_CORE_BASE_KERNELS_BLUR_H

#include <tarsier/status.h>

/* The filters with kernels of their own. That of a Gaussian is its radius. */
typedef enum tsr_small_blur {
    TSR_SMALL_BOX_3,
    TSR_SMALL_GAUSSIAN_3,
    TSR_SMALL_GAUSSIAN_5,
    TSR_SMALL_GAUSSIAN_7,
    TSR_SMALL_BLUR_COUNT
} tsr_small_blur;

#define TSR_MAX_SMALL_BLUR_SIDE 7

static inline int32_t tsr_small_blur_radius(tsr_small_blur filter)
{
    return filter == TSR_SMALL_BOX_3 ? 1 : (int32_t)filter;
}

/* For the sides 3, 5 and 7. */
static const uint8_t tsr_fixed_gaussian_weights[3][TSR_MAX_SMALL_BLUR_SIDE] = {
    {1, 2, 1}, {1, 4, 6, 4, 1}, {2, 7, 14, 18, 14, 7, 2}};

/* The rounded mean of a box is ((sum + bias) * multiplier) >> (31 + shift), in 64 bits. */
typedef struct tsr_box_divisor {
    int32_t bias, multiplier, shift;
} tsr_box_divisor;

/* The multiplier is rounded down, which takes more than 0 and at most 256 * area / 2^(31 + shift)
 * from the quotient. That is less than 1 / area, which the extra 1 in the bias adds. */
static inline tsr_box_divisor tsr_box_divisor_of(int32_t area)
{
    const int32_t shift = 31 - __builtin_clz((uint32_t)area);
    const int64_t multiplier = ((INT64_C(1) << (31 + shift)) - 1) / area;
    return (tsr_box_divisor){area / 2 + 1, (int32_t)multiplier, shift};
}

/* The change of a sum over this many pixels, 255 at most for each, still fits int16_t. */
#define TSR_MAX_BOX_SPAN 128

/* A window of float rows and its weights. */
typedef struct tsr_float_filter {
    const float *weights; /* `height` rows of `width` */
    size_t width, height, channels;
} tsr_float_filter;

typedef struct tsr_blur_kernels {
    /* Weighted sums down the columns of 3, 5 or 7 rows. */
    void (*small_vertical[TSR_SMALL_BLUR_COUNT])(const uint8_t *const *rows, uint16_t *sums,
                                                 size_t count);
    /* Finishes those sums, reading the radius in pixels beyond both ends. */
    void (*small_horizontal[TSR_SMALL_BLUR_COUNT])(const uint16_t *sums, size_t channels,
                                                   uint8_t *result, size_t count);

    /* sums[x] += row[x] */
    void (*box_add_row)(const uint8_t *row, uint16_t *sums, size_t count);
    /* prefix[x] = prefix[x - channels] + entering[x] - leaving[x], modulo 2^16. Reads one pixel
     * before the start of `prefix`. For 1, 3 and 4 channels, at the index channels / 2. */
    void (*box_prefix[3])(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                          size_t count);
    /* sums[x] += (int16_t)(prefix[x + span] - prefix[x]) */
    void (*box_slide)(const uint16_t *prefix, size_t span, int32_t *sums, size_t count);
    /* The same, and then divides the sums, which include the bias. */
    void (*box_mean)(const uint16_t *prefix, size_t span, int32_t *sums,
                     const tsr_box_divisor *divisor, uint8_t *result, size_t count);

    /* values[x] = pixels[x] << 7 */
    void (*gaussian_widen)(const uint8_t *pixels, uint16_t *values, size_t count);
    /* One pass of TSR_BLUR_GAUSSIAN. `taps` has the centre's row, then the two rows of each
     * distance from 1 to `radius`. */
    void (*gaussian_pass)(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                          uint16_t *values, size_t count);
    /* The same, rounded to pixels. */
    void (*gaussian_last_pass)(const uint16_t *const *taps, const uint16_t *weights, size_t radius,
                               uint8_t *result, size_t count);

    /* values[x] = pixels[x] */
    void (*float_widen)(const uint8_t *pixels, float *values, size_t count);
    /* The sum of TSR_BLUR_MATRIX over the window that starts at each x of `rows`. */
    void (*float_pass)(const float *const *rows, const tsr_float_filter *filter, float *values,
                       size_t count);
    /* The same, rounded and clamped to pixels. */
    void (*float_last_pass)(const float *const *rows, const tsr_float_filter *filter,
                            uint8_t *result, size_t count);

    /* Copies the last byte of each of `count` pixels of four. */
    void (*copy_alpha)(const uint8_t *source, uint8_t *result, size_t count);
} tsr_blur_kernels;

#endif
