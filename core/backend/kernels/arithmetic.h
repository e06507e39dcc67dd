#ifndef TARSIER_CORE_BACKEND_KERNELS_ARITHMETIC_H
#define TARSIER_CORE_BACKEND_KERNELS_ARITHMETIC_H

#include "core/base/pointwise.h"

/* Each takes two sources; TSR_OPERATOR_NOT makes no use of the second. */
typedef enum tsr_operator {
    TSR_OPERATOR_ABSDIFF,
    TSR_OPERATOR_ADD,
    TSR_OPERATOR_SUBTRACT,
    TSR_OPERATOR_AND,
    TSR_OPERATOR_OR,
    TSR_OPERATOR_XOR,
    TSR_OPERATOR_NOT
} tsr_operator;

typedef struct tsr_formula {
    tsr_operator kind;
    size_t sample_bytes; /* 1 or 2 */
} tsr_formula;

#define TSR_BLEND_WEIGHT_BITS 12
#define TSR_BLEND_LEVEL_BITS 4

/* Bytes are blended in 16ths of a level. Each product is (level * weight + 2^7) >> 8, and the
 * result is (both + offset) >> 4, held to 0 .. 255. */
typedef struct tsr_byte_blend {
    int16_t weights[2]; /* within 2^14 of 0 */
    int16_t offset;     /* with the half that rounds */
} tsr_byte_blend;

/* (a * weights[0] + b * weights[1]) + offset in floats, none fused, then truncated and held to
 * 0 .. 65,535. All three are multiples of 2^-24, so no subnormal number can arise. */
typedef struct tsr_deep_blend {
    float weights[2];
    float offset; /* with the half that rounds */
} tsr_deep_blend;

typedef struct tsr_arithmetic_kernels {
    /* Their constants are a tsr_formula, a tsr_byte_blend and a tsr_deep_blend. */
    tsr_pointwise_kernel combine, blend_u8, blend_u16;

    /* Copies the pixels, of 1 to 4 bytes, whose mask is not 0. The others may be written with what
     * they held. `to` may be `from` or `mask`. */
    void (*masked_copy)(const uint8_t *from, const uint8_t *mask, uint8_t *to, size_t count,
                        size_t pixel_bytes);
} tsr_arithmetic_kernels;

extern const tsr_arithmetic_kernels tsr_scalar_arithmetic;

#endif
