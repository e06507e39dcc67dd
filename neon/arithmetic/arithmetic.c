/* All of these may work in place, so rows end in the scalar kernel and not in an overlap. */
#include "core/backend/kernels/arithmetic.h"
#include "neon/arithmetic/arithmetic_simd.h"

/* Loading several vectors before storing any lets the compiler pair the loads and the stores. */
#define VECTORS (SIMD_REGISTERS / 4)
#define COPY_VECTORS ((size_t)4)

TSR_INLINE simd_u8xn operate(tsr_operator kind, bool is_deep, const uint8_t *first,
                             const uint8_t *second)
{
    const simd_u8xn a = simd_load_u8xn(first);
    const simd_u8xn b = simd_load_u8xn(second);
    switch (kind) {
    case TSR_OPERATOR_ABSDIFF:
        return simd_absolute_difference_u8xn(a, b, is_deep);
    case TSR_OPERATOR_ADD:
    case TSR_OPERATOR_SUBTRACT:
        return simd_saturating_add_or_sub_u8xn(a, b, is_deep, kind == TSR_OPERATOR_SUBTRACT);
    case TSR_OPERATOR_AND:
        return a & b;
    case TSR_OPERATOR_OR:
        return a | b;
    case TSR_OPERATOR_XOR:
        return a ^ b;
    default:
        return ~a;
    }
}

/* `bytes` is a count of whole vectors. */
TSR_INLINE void operate_on_row(tsr_operator kind, bool is_deep, const uint8_t *a, const uint8_t *b,
                               uint8_t *result, size_t bytes)
{
    const uint8_t *end = result + bytes;
    const uint8_t *long_steps_end = end - bytes % (SIMD_FULL_BYTES * VECTORS);
    while (result != long_steps_end) {
        simd_u8xn results[VECTORS];
        TSR_UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            results[i] = operate(kind, is_deep, a, b);
            SIMD_PASS_VECTOR(a);
            SIMD_PASS_VECTOR(b);
        }
        TSR_UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            simd_store_u8xn(result, results[i]);
            SIMD_PASS_VECTOR(result);
        }
    }
    for (size_t x = 0; result + x != end; x += SIMD_FULL_BYTES)
        simd_store_u8xn(result + x, operate(kind, is_deep, a + x, b + x));
}

static void combine(const void *const *sources, void *destination, size_t count,
                    const void *constants)
{
    const tsr_formula *formula = constants;
    const bool is_deep = formula->sample_bytes == 2;
    const uint8_t *a = sources[0];
    const uint8_t *b = sources[1];
    uint8_t *result = destination;
    const size_t left = count % (is_deep ? SIMD_LANES_16 : SIMD_FULL_BYTES);
    const size_t bytes = (count - left) * formula->sample_bytes;
#define CASE(kind, depth_matters)                             \
    case kind:                                                \
        if ((depth_matters) && is_deep)                       \
            operate_on_row(kind, true, a, b, result, bytes);  \
        else                                                  \
            operate_on_row(kind, false, a, b, result, bytes); \
        break
    switch (formula->kind) {
        CASE(TSR_OPERATOR_ABSDIFF, true);
        CASE(TSR_OPERATOR_ADD, true);
        CASE(TSR_OPERATOR_SUBTRACT, true);
        CASE(TSR_OPERATOR_AND, false);
        CASE(TSR_OPERATOR_OR, false);
        CASE(TSR_OPERATOR_XOR, false);
        CASE(TSR_OPERATOR_NOT, false);
    }
#undef CASE
    if (left > 0)
        tsr_scalar_arithmetic.combine((const void *[]){a + bytes, b + bytes}, result + bytes, left,
                                      constants);
}

TSR_INLINE int16x8_t weigh(uint8x16_t levels, int16_t weight, size_t half)
{
    return simd_mul_q15_s16x8((int16x8_t)simd_widen_to_q7_u8x16(levels, half), vdupq_n_s16(weight));
}

static void blend_u8(const void *const *sources, void *destination, size_t count,
                     const void *constants)
{
    const tsr_byte_blend blend = *(const tsr_byte_blend *)constants;
    const uint8_t *a = sources[0];
    const uint8_t *b = sources[1];
    uint8_t *result = destination;
    size_t x = 0;
    for (; x + 16 <= count; x += 16) {
        const uint8x16_t first = vld1q_u8(a + x);
        const uint8x16_t second = vld1q_u8(b + x);
        int16x8_t sums[2];
        SIMD_FOR_EACH_HALF (half)
            sums[half] = vqaddq_s16(weigh(first, blend.weights[0], half) +
                                        weigh(second, blend.weights[1], half),
                                    vdupq_n_s16(blend.offset));
        vst1q_u8(result + x,
                 SIMD_SHIFT_NARROW_SATURATE_S16X8(sums[0], sums[1], TSR_BLEND_LEVEL_BITS));
    }
    tsr_scalar_arithmetic.blend_u8((const void *[]){a + x, b + x}, result + x, count - x,
                                   constants);
}

TSR_INLINE float32x4_t weigh_deep(uint16x8_t levels, float weight, size_t half)
{
    return vmulq_f32(vcvtq_f32_s32((int32x4_t)simd_widen_u16x8(levels, half)), vdupq_n_f32(weight));
}

static void blend_u16(const void *const *sources, void *destination, size_t count,
                      const void *constants)
{
    const tsr_deep_blend blend = *(const tsr_deep_blend *)constants;
    const uint16_t *a = sources[0];
    const uint16_t *b = sources[1];
    uint16_t *result = destination;
    size_t x = 0;
    for (; x + 8 <= count; x += 8) {
        const uint16x8_t first = vld1q_u16(a + x);
        const uint16x8_t second = vld1q_u16(b + x);
        int32x4_t sums[2];
        SIMD_FOR_EACH_HALF (half) {
            const float32x4_t sum = vaddq_f32(weigh_deep(first, blend.weights[0], half),
                                              weigh_deep(second, blend.weights[1], half));
            sums[half] = simd_truncate_f32x4(vaddq_f32(sum, vdupq_n_f32(blend.offset)));
        }
        vst1q_u16(result + x, simd_narrow_saturate_s32x4(sums[0], sums[1]));
    }
    tsr_scalar_arithmetic.blend_u16((const void *[]){a + x, b + x}, result + x, count - x,
                                    constants);
}

static void copy_triples(const uint8_t *from, const uint8_t *mask, uint8_t *to, size_t count)
{
    const size_t groups = SIMD_REGISTERS / 8, step = 16 * groups;
    for (const uint8_t *end = mask + count - count % step; mask != end;) {
        simd_copy_triples(from, mask, to, groups);
        SIMD_ADVANCE(from, 3 * step);
        SIMD_ADVANCE(mask, step);
        SIMD_ADVANCE(to, 3 * step);
    }
    for (size_t x = 0; x < count % step; x += 16)
        simd_copy_triples(from + 3 * x, mask + x, to + 3 * x, 1);
}

/* Pixels of 1, 2 or 4 bytes that fill this many vectors. */
TSR_INLINE void copy_vectors(const uint8_t *from, const uint8_t *mask, uint8_t *to, size_t vectors,
                             size_t pixel_bytes)
{
    simd_u8xn results[COPY_VECTORS];
    TSR_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const size_t at = i * SIMD_FULL_BYTES;
        const simd_u8xn keep = simd_load_is_zero_u8xn(mask + i / pixel_bytes * SIMD_FULL_BYTES,
                                                      pixel_bytes, i % pixel_bytes);
        results[i] = (simd_load_u8xn(to + at) & keep) | (simd_load_u8xn(from + at) & ~keep);
    }
    TSR_UNROLL
    for (size_t i = 0; i < vectors; i++)
        simd_store_u8xn(to + i * SIMD_FULL_BYTES, results[i]);
}

TSR_INLINE void copy_lanes(const uint8_t *from, const uint8_t *mask, uint8_t *to, size_t count,
                           size_t pixel_bytes)
{
    const size_t step = COPY_VECTORS * SIMD_FULL_BYTES / pixel_bytes;
    for (const uint8_t *end = mask + count - count % step; mask != end;) {
        copy_vectors(from, mask, to, COPY_VECTORS, pixel_bytes);
        SIMD_ADVANCE(from, step * pixel_bytes);
        SIMD_ADVANCE(mask, step);
        SIMD_ADVANCE(to, step * pixel_bytes);
    }
    for (size_t x = 0; x < count % step; x += SIMD_FULL_BYTES)
        copy_vectors(from + x * pixel_bytes, mask + x, to + x * pixel_bytes, pixel_bytes,
                     pixel_bytes);
}

static void masked_copy(const uint8_t *from, const uint8_t *mask, uint8_t *to, size_t count,
                        size_t pixel_bytes)
{
    const size_t whole = count - count % SIMD_FULL_BYTES;
    if (pixel_bytes == 1)
        copy_lanes(from, mask, to, whole, 1);
    else if (pixel_bytes == 2)
        copy_lanes(from, mask, to, whole, 2);
    else if (pixel_bytes == 3)
        copy_triples(from, mask, to, whole);
    else
        copy_lanes(from, mask, to, whole, 4);
    if (whole < count)
        tsr_scalar_arithmetic.masked_copy(from + whole * pixel_bytes, mask + whole,
                                          to + whole * pixel_bytes, count - whole, pixel_bytes);
}

const tsr_arithmetic_kernels NEON_GROUP(arithmetic) = {
    .combine = combine, .blend_u8 = blend_u8, .blend_u16 = blend_u16, .masked_copy = masked_copy};
