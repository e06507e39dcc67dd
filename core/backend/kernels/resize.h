#ifndef TARSIER_CORE_BACKEND_KERNELS_RESIZE_H
#define TARSIER_CORE_BACKEND_KERNELS_RESIZE_H

#include <tarsier/status.h>

/* A weighted mean of `count` values: tap t has the weight weights[t * stride], and the result is
 * (int32_t)((float)sum * scale + 0.5f). The weights add up to at most 65,535. */
typedef struct tsr_resize_taps {
    const uint16_t *weights;
    size_t count, stride;
    float scale;
} tsr_resize_taps;

enum {
    TSR_PICK_BYTES = 16,
    TSR_PICK_REACH = 32
};

/* Rows are mixed first, into 128ths of a level. That is at most 32,640, so that the sums of the
 * second pass stay below 2^31. */
typedef struct tsr_resize_kernels {
    /* Tap t is the row at first_row + t * row_stride. */
    void (*mix_rows)(const uint8_t *first_row, ptrdiff_t row_stride, const tsr_resize_taps *taps,
                     uint16_t *mixed, size_t count);

    /* What mix_rows() gives for two taps of 2^15 - weight and `weight`, which is 2^15 at most. */
    void (*blend_rows)(const uint8_t *upper, const uint8_t *lower, uint16_t weight, uint16_t *mixed,
                       size_t count);

    /* For sample x, tap t is mixed[firsts[x] + t * channels], and the weights start at x. */
    void (*mix_columns)(const uint16_t *mixed, const uint32_t *firsts, size_t channels,
                        const tsr_resize_taps *taps, uint8_t *result, size_t count);

    /* The rounded mean of each 2x2 grey pixels, which both methods come to at half size. */
    void (*halve)(const uint8_t *upper, const uint8_t *lower, uint8_t *result, size_t count);

    /* The exact sums of rows of 16 bits, without the taps' scale. `row_step` counts samples. */
    void (*sum_deep_rows)(const uint16_t *first_row, ptrdiff_t row_step,
                          const tsr_resize_taps *taps, uint32_t *sums, size_t count);

    /* Byte x is row[starts[x / TSR_PICK_BYTES] + offsets[x]], for `count` groups of that many. The
     * offsets are below TSR_PICK_REACH, and so many bytes can be read from each start. */
    void (*pick)(const uint8_t *row, const uint32_t *starts, const uint8_t *offsets,
                 uint8_t *result, size_t count);
} tsr_resize_kernels;

extern const tsr_resize_kernels tsr_scalar_resize;

#endif
