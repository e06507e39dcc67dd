#include "core/backend/kernels/arithmetic.h"
#include "core/base/common.h"

#include <stdlib.h>

static inline int32_t operate(tsr_operator kind, int32_t a, int32_t b, int32_t most)
{
    switch (kind) {
    case TSR_OPERATOR_ABSDIFF:
        return abs(a - b);
    case TSR_OPERATOR_ADD:
        return tsr_min(a + b, most);
    case TSR_OPERATOR_SUBTRACT:
        return tsr_max(a - b, 0);
    case TSR_OPERATOR_AND:
        return a & b;
    case TSR_OPERATOR_OR:
        return a | b;
    case TSR_OPERATOR_XOR:
        return a ^ b;
    default:
        return a ^ most;
    }
}

static void combine(const void *const *sources, void *destination, size_t count,
                    const void *constants)
{
    const tsr_formula formula = *(const tsr_formula *)constants;
    if (formula.sample_bytes == 1) {
        const uint8_t *a = sources[0];
        const uint8_t *b = sources[1];
        for (size_t x = 0; x < count; x++)
            ((uint8_t *)destination)[x] = (uint8_t)operate(formula.kind, a[x], b[x], UINT8_MAX);
    } else {
        const uint16_t *a = sources[0];
        const uint16_t *b = sources[1];
        for (size_t x = 0; x < count; x++)
            ((uint16_t *)destination)[x] = (uint16_t)operate(formula.kind, a[x], b[x], UINT16_MAX);
    }
}

static inline int32_t weigh(int32_t level, int32_t weight)
{
    const int32_t shift = TSR_BLEND_WEIGHT_BITS - TSR_BLEND_LEVEL_BITS;
    return (level * weight + (1 << (shift - 1))) >> shift;
}

static void blend_u8(const void *const *sources, void *destination, size_t count,
                     const void *constants)
{
    const tsr_byte_blend blend = *(const tsr_byte_blend *)constants;
    const uint8_t *a = sources[0];
    const uint8_t *b = sources[1];
    uint8_t *result = destination;
    for (size_t x = 0; x < count; x++) {
        const int32_t sum = weigh(a[x], blend.weights[0]) + weigh(b[x], blend.weights[1]);
        result[x] = (uint8_t)tsr_clamp((sum + blend.offset) >> TSR_BLEND_LEVEL_BITS, 0, UINT8_MAX);
    }
}

static void blend_u16(const void *const *sources, void *destination, size_t count,
                      const void *constants)
{
    const tsr_deep_blend blend = *(const tsr_deep_blend *)constants;
    const uint16_t *a = sources[0];
    const uint16_t *b = sources[1];
    uint16_t *result = destination;
    for (size_t x = 0; x < count; x++) {
        const float sum = (float)a[x] * blend.weights[0] + (float)b[x] * blend.weights[1];
        result[x] = (uint16_t)tsr_clamp((int32_t)(sum + blend.offset), 0, UINT16_MAX);
    }
}

static void masked_copy(const uint8_t *from, const uint8_t *mask, uint8_t *to, size_t count,
                        size_t pixel_bytes)
{
    for (size_t x = 0; x < count; x++)
        if (mask[x] != 0)
            for (size_t i = x * pixel_bytes; i < (x + 1) * pixel_bytes; i++)
                to[i] = from[i];
}

const tsr_arithmetic_kernels tsr_scalar_arithmetic = {
    .combine = combine, .blend_u8 = blend_u8, .blend_u16 = blend_u16, .masked_copy = masked_copy};
