/* Kernels that write 255 where a sample is above its threshold and 0 elsewhere, or the opposite. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_THRESHOLD_H
#define TARSIER_CORE_BACKEND_KERNELS_THRESHOLD_H

#include "core/base/pointwise.h"

typedef struct tsr_threshold_rule {
    int32_t level; /* within the samples' range; for `above_means`, the offset from -255 to 255 */
    bool invert;
} tsr_threshold_rule;

typedef struct tsr_threshold_kernels {
    tsr_pointwise_kernel u8, u16; /* their constants are a tsr_threshold_rule */

    /* Replaces each mean by the result of pixels[x] + offset > means[x]. */
    void (*above_means)(const uint8_t *pixels, uint8_t *means, size_t count,
                        const tsr_threshold_rule *rule);
} tsr_threshold_kernels;

extern const tsr_threshold_kernels tsr_scalar_threshold;

#endif
