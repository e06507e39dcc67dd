/* The kernels for TSR_GRAY16. */
#ifndef TARSIER_CORE_BACKEND_KERNELS_STRETCH_H
#define TARSIER_CORE_BACKEND_KERNELS_STRETCH_H

#include "core/base/common.h"

#define TSR_STRETCH_GAIN_BITS 21

/* Only the offset may be negative. The sum in tsr_stretched() stays below 2^31. */
typedef struct tsr_fixed_stretch {
    uint16_t base, limit;
    int32_t shift, offset, gain;
} tsr_fixed_stretch;

static inline uint8_t tsr_stretched(const tsr_fixed_stretch *line, uint16_t value)
{
    const int32_t above = value > line->base ? value - line->base : 0;
    const int32_t sum = ((above < line->limit ? above : line->limit) << line->shift) + line->offset;
    const int32_t level = (int32_t)((int64_t)sum * line->gain >> (31 + TSR_STRETCH_GAIN_BITS));
    return (uint8_t)tsr_clamp(level, 0, UINT8_MAX);
}

typedef struct tsr_stretch_kernels {
    void (*stretch)(const tsr_fixed_stretch *line, const uint16_t *values, uint8_t *levels,
                    size_t count);

    /* The index of the first value outside low .. high, or `count`. Zeros may be passed over. */
    size_t (*find_outside)(const uint16_t *values, uint16_t low, uint16_t high, bool skips_zeros,
                           size_t count);
} tsr_stretch_kernels;

extern const tsr_stretch_kernels tsr_scalar_stretch;

#endif
