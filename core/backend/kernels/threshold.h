/* Kernels that write 255 where a sample is above its threshold and 0 elsewhere, or the opposite. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_THRESHOLD_H
#define TARSIER_CORE_BACKEND_KERNELS_THRESHOLD_H

#include "core/base/pointwise.h"

#define TSR_DEEP_SLIDE_STEP 8

typedef struct tsr_threshold_rule {
    int32_t level; /* within the samples' range; beside a mean, an offset of either sign */
    bool invert;
} tsr_threshold_rule;

typedef struct tsr_threshold_kernels {
    tsr_pointwise_kernel u8, u16; /* their constants are a tsr_threshold_rule */

    /* Replaces each mean by the result of pixels[x] + offset > means[x]. */
    void (*above_means)(const uint8_t *pixels, uint8_t *means, size_t count,
                        const tsr_threshold_rule *rule);

    /* Adds entering[i] - leaving[i] for all i up to x to prefix[x], modulo 2^32. `count` is a
     * multiple of TSR_DEEP_SLIDE_STEP. */
    void (*slide_deep)(const uint16_t *entering, const uint16_t *leaving, uint32_t *prefix,
                       size_t count);

    /* Whether pixels[x] + offset is above the rounded mean of a box, whose sum is
     * prefix[x + side] - prefix[x]. */
    void (*above_deep_means)(const uint16_t *pixels, const uint32_t *prefix, uint32_t side,
                             uint8_t *result, size_t count, const tsr_threshold_rule *rule);
} tsr_threshold_kernels;

extern const tsr_threshold_kernels tsr_scalar_threshold;

#endif
