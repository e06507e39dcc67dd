/* Kernels of the box of any size. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_BLUR_BOX_H
#define TARSIER_CORE_BACKEND_KERNELS_BLUR_BOX_H

#include <tarsier/status.h>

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

typedef struct tsr_blur_box_kernels {
    /* sums[x] += row[x] */
    void (*add_row)(const uint8_t *row, uint16_t *sums, size_t count);
    /* prefix[x] = prefix[x - channels] + entering[x] - leaving[x], modulo 2^16. Reads one pixel
     * before the start of `prefix`. For 1, 3 and 4 channels, at the index channels / 2. */
    void (*prefix[3])(const uint8_t *entering, const uint8_t *leaving, uint16_t *prefix,
                      size_t count);
    /* sums[x] += (int16_t)(prefix[x + span] - prefix[x]) */
    void (*slide)(const uint16_t *prefix, size_t span, int32_t *sums, size_t count);
    /* The same, and then divides the sums, which include the bias. */
    void (*mean)(const uint16_t *prefix, size_t span, int32_t *sums, const tsr_box_divisor *divisor,
                 uint8_t *result, size_t count);
} tsr_blur_box_kernels;

extern const tsr_blur_box_kernels tsr_scalar_blur_box;

#endif
