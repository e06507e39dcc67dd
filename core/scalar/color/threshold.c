#include "core/backend/kernels/threshold.h"
#include "core/base/common.h"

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

static void slide_deep(const uint16_t *entering, const uint16_t *leaving, uint32_t *prefix,
                       size_t count)
{
    uint32_t change = 0;
    for (size_t x = 0; x < count; x++) {
        change += (uint32_t)(entering[x] - leaving[x]);
        prefix[x] += change;
    }
}

/* Multiplying the other side spares the division. 65,536 times the largest area fits 32 bits. */
static void above_deep_means(const uint16_t *pixels, const uint32_t *prefix, uint32_t side,
                             uint8_t *result, size_t count, const tsr_threshold_rule *given)
{
    const tsr_threshold_rule rule = *given;
    const uint32_t area = side * side;
    for (size_t x = 0; x < count; x++) {
        const uint32_t raised = (uint32_t)tsr_clamp(pixels[x] + rule.level, 0, UINT16_MAX + 1);
        result[x] = mark(raised * area > prefix[x + side] - prefix[x] + area / 2, rule.invert);
    }
}

const tsr_threshold_kernels tsr_scalar_threshold = {.u8 = threshold_u8,
                                                    .u16 = threshold_u16,
                                                    .above_means = above_means,
                                                    .slide_deep = slide_deep,
                                                    .above_deep_means = above_deep_means};
