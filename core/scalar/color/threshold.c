#include "core/backend/kernels/threshold.h"

static inline uint8_t mark(bool is_above, bool invert)
{
    return is_above != invert ? UINT8_MAX : 0;
}

static void threshold_u8(const void *const *sources, void *destination, size_t count,
                         const void *constants)
{
    const tsr_threshold_rule rule = *(const tsr_threshold_rule *)constants;
    const uint8_t *pixels = sources[0];
    uint8_t *result = destination;
    for (size_t x = 0; x < count; x++)
        result[x] = mark(pixels[x] > rule.level, rule.invert);
}

static void threshold_u16(const void *const *sources, void *destination, size_t count,
                          const void *constants)
{
    const tsr_threshold_rule rule = *(const tsr_threshold_rule *)constants;
    const uint16_t *pixels = sources[0];
    uint8_t *result = destination;
    for (size_t x = 0; x < count; x++)
        result[x] = mark(pixels[x] > rule.level, rule.invert);
}

static void above_means(const uint8_t *pixels, uint8_t *means, size_t count,
                        const tsr_threshold_rule *rule)
{
    for (size_t x = 0; x < count; x++)
        means[x] = mark(pixels[x] + rule->level > means[x], rule->invert);
}

const tsr_threshold_kernels tsr_scalar_threshold = {
    .u8 = threshold_u8, .u16 = threshold_u16, .above_means = above_means};
