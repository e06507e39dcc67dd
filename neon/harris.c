#include "neon/neon.h"

/* Columns come in pairs, so a step of the exact kernels takes two vectors of each parity. */
enum {
    PAIRS = 8,
    EXACT_STEP = 2 * PAIRS,
    FLOAT_STEP = 8
};

typedef struct formula_lanes {
    float32x4_t k, scale;
    bool shi_tomasi;
} formula_lanes;

TSR_INLINE formula_lanes spread_formula(const tsr_score_formula *formula, bool shi_tomasi)
{
    return (formula_lanes){vdupq_n_f32(formula->k), vdupq_n_f32(formula->scale), shi_tomasi};
}

TSR_INLINE float32x4_t square(float32x4_t v)
{
    return vmulq_f32(v, v);
}

TSR_INLINE float32x4_t score(float32x4_t a, float32x4_t b, float32x4_t c, formula_lanes formula)
{
    const float32x4_t trace = vaddq_f32(a, b);
    if (formula.shi_tomasi) {
        const float32x4_t spread =
            simd_sqrt_f32(vaddq_f32(square(vsubq_f32(a, b)), square(vaddq_f32(c, c))));
        return vmulq_f32(vsubq_f32(trace, spread), formula.scale);
    }
    const float32x4_t determinant = vsubq_f32(vmulq_f32(a, b), square(c));
    return vmulq_f32(vsubq_f32(determinant, vmulq_f32(formula.k, square(trace))), formula.scale);
}

/* For the even and the odd columns of A, B or C: sums += new_u * new_v - old_u * old_v. */
TSR_INLINE void slide_product(int32_t **planes, simd_s16_by_parity new_u, simd_s16_by_parity new_v,
                              simd_s16_by_parity old_u, simd_s16_by_parity old_v)
{
    TSR_UNROLL
    for (size_t parity = 0; parity < 2; parity++) {
        int32_t *sums = planes[parity];
        int32x4_t slid[2];
        SIMD_FOR_EACH_HALF (half)
            slid[half] = simd_mla_mls_by_parity(vld1q_s32(sums + 4 * half), new_u, new_v, old_u,
                                                old_v, parity, half);
        vst1q_s32(sums, slid[0]);
        vst1q_s32(sums + 4, slid[1]);
        SIMD_ADVANCE(planes[parity], PAIRS);
    }
}

TSR_INLINE simd_s16_by_parity next_gradients(const void **row)
{
    const int16_t *gradients = *row;
    const simd_s16_by_parity values = simd_load_by_parity(gradients);
    SIMD_ADVANCE(gradients, EXACT_STEP);
    *row = gradients;
    return values;
}

static void slide_exact(tsr_gradient_row entering, tsr_gradient_row leaving, int32_t *columns,
                        size_t plane, size_t count)
{
    int32_t *planes[6];
    TSR_UNROLL
    for (size_t i = 0; i < 6; i++)
        planes[i] = columns + i * plane;
    for (size_t steps = count / PAIRS; steps > 0; steps--) {
        const simd_s16_by_parity new_x = next_gradients(&entering.dx);
        const simd_s16_by_parity new_y = next_gradients(&entering.dy);
        const simd_s16_by_parity old_x = next_gradients(&leaving.dx);
        const simd_s16_by_parity old_y = next_gradients(&leaving.dy);
        slide_product(planes, new_x, new_x, old_x, old_x);
        slide_product(planes + 2, new_y, new_y, old_y, old_y);
        slide_product(planes + 4, new_x, new_y, old_x, old_y);
    }
    if (count % PAIRS)
        tsr_scalar_harris.slide_exact(entering, leaving, planes[0], plane, count % PAIRS);
}

/* The blocks of an even pixel and of the odd one after it differ only in their outer columns. */
TSR_INLINE float32x4x2_t exact_sums(const int32_t *even, size_t plane, size_t radius)
{
    const int32_t *odd = even + plane;
    int32x4_t shared = vaddq_s32(vld1q_s32(odd), vld1q_s32(even + 1));
    TSR_UNROLL
    for (size_t i = 1; i < radius; i++)
        shared = vaddq_s32(shared, vaddq_s32(vld1q_s32(odd + i), vld1q_s32(even + i + 1)));
    return (float32x4x2_t){{vcvtq_f32_s32(vaddq_s32(shared, vld1q_s32(even))),
                            vcvtq_f32_s32(vaddq_s32(shared, vld1q_s32(odd + radius)))}};
}

TSR_INLINE void score_exact_step(const int32_t *columns, size_t plane, formula_lanes formula,
                                 float *scores, size_t radius)
{
    float32x4_t even[2];
    float32x4_t odd[2];
    SIMD_FOR_EACH_HALF (half) {
        const float32x4x2_t a = exact_sums(columns + 4 * half, plane, radius);
        const float32x4x2_t b = exact_sums(columns + 2 * plane + 4 * half, plane, radius);
        const float32x4x2_t c = exact_sums(columns + 4 * plane + 4 * half, plane, radius);
        even[half] = score(a.val[0], b.val[0], c.val[0], formula);
        odd[half] = score(a.val[1], b.val[1], c.val[1], formula);
    }
    SIMD_FOR_EACH_HALF (half)
        simd_store_by_parity(scores + 8 * half, even[half], odd[half]);
}

TSR_INLINE void score_exact_pairs(const int32_t *columns, size_t plane, formula_lanes formula,
                                  float *scores, size_t pairs, size_t radius)
{
    NEON_COVER(pair, pairs, PAIRS,
               score_exact_step(columns + pair, plane, formula, scores + 2 * pair, radius));
}

TSR_INLINE void score_exact(const int32_t *columns, size_t plane, const tsr_score_formula *formula,
                            float *scores, size_t count, int32_t block)
{
    const size_t pairs = count < EXACT_STEP ? 0 : count / 2;
    const size_t radius = (size_t)block / 2;
    if (pairs && formula->shi_tomasi)
        score_exact_pairs(columns, plane, spread_formula(formula, true), scores, pairs, radius);
    else if (pairs)
        score_exact_pairs(columns, plane, spread_formula(formula, false), scores, pairs, radius);
    if (2 * pairs < count)
        tsr_scalar_harris.score_exact[tsr_index_of_size(block)](
            columns + pairs, plane, formula, scores + 2 * pairs, count - 2 * pairs);
}

TSR_INLINE float32x4_t load_gradients(const void *row, size_t x, size_t half, bool is_s32)
{
    return vcvtq_f32_s32(is_s32 ? vld1q_s32((const int32_t *)row + x + 4 * half)
                                : simd_widen_s16(vld1q_s16((const int16_t *)row + x), half));
}

TSR_INLINE void sum_floats_step(const tsr_gradient_row *rows, int32_t block, float *columns,
                                size_t plane, size_t x, bool is_s32)
{
    const float32x4_t zero = vdupq_n_f32(0);
    float32x4_t a[2] = {zero, zero};
    float32x4_t b[2] = {zero, zero};
    float32x4_t c[2] = {zero, zero};
    for (int32_t i = 0; i < block; i++) {
        SIMD_FOR_EACH_HALF (half) {
            const float32x4_t gx = load_gradients(rows[i].dx, x, half, is_s32);
            const float32x4_t gy = load_gradients(rows[i].dy, x, half, is_s32);
            a[half] = vaddq_f32(a[half], square(gx));
            b[half] = vaddq_f32(b[half], square(gy));
            c[half] = vaddq_f32(c[half], vmulq_f32(gx, gy));
        }
    }
    const float32x4_t unit = vdupq_n_f32(TSR_FLOAT_SUM_UNIT);
    SIMD_FOR_EACH_HALF (half) {
        vst1q_f32(columns + x + 4 * half, vmulq_f32(a[half], unit));
        vst1q_f32(columns + plane + x + 4 * half, vmulq_f32(b[half], unit));
        vst1q_f32(columns + 2 * plane + x + 4 * half, vmulq_f32(c[half], unit));
    }
}

TSR_INLINE void sum_floats(const tsr_gradient_row *rows, int32_t block, float *columns,
                           size_t plane, size_t count, bool is_s32)
{
    if (count >= FLOAT_STEP)
        NEON_COVER(x, count, FLOAT_STEP, sum_floats_step(rows, block, columns, plane, x, is_s32));
    else if (is_s32)
        tsr_scalar_harris.sum_s32(rows, block, columns, plane, count);
    else
        tsr_scalar_harris.sum_s16(rows, block, columns, plane, count);
}

TSR_INLINE float32x4_t float_sum(const float *columns, int32_t block)
{
    float32x4_t sum = vld1q_f32(columns);
    TSR_UNROLL
    for (int32_t i = 1; i < block; i++)
        sum = vaddq_f32(sum, vld1q_f32(columns + i));
    return sum;
}

TSR_INLINE void score_float_step(const float *columns, size_t plane, formula_lanes formula,
                                 float *scores, int32_t block)
{
    float32x4_t result[2];
    SIMD_FOR_EACH_HALF (half)
        result[half] = score(float_sum(columns + 4 * half, block),
                             float_sum(columns + plane + 4 * half, block),
                             float_sum(columns + 2 * plane + 4 * half, block), formula);
    vst1q_f32(scores, result[0]);
    vst1q_f32(scores + 4, result[1]);
}

TSR_INLINE void score_float(const float *columns, size_t plane, const tsr_score_formula *formula,
                            float *scores, size_t count, int32_t block)
{
    const formula_lanes lanes = spread_formula(formula, formula->shi_tomasi);
    if (count < FLOAT_STEP)
        tsr_scalar_harris.score_float[tsr_index_of_size(block)](columns, plane, formula, scores,
                                                                count);
    else
        NEON_COVER(x, count, FLOAT_STEP,
                   score_float_step(columns + x, plane, lanes, scores + x, block));
}

/* Steps may overlap although they work in place, since a second pass changes nothing. */
TSR_INLINE void drop_weak_step(float *scores, float32x4_t threshold)
{
    SIMD_FOR_EACH_HALF (half) {
        const float32x4_t values = vld1q_f32(scores + 4 * half);
        const uint32x4_t kept =
            vandq_u32(vreinterpretq_u32_f32(values), vcgtq_f32(values, threshold));
        vst1q_f32(scores + 4 * half, vreinterpretq_f32_u32(kept));
    }
}

static void drop_weak(float *scores, float threshold, size_t count)
{
    if (count < FLOAT_STEP)
        tsr_scalar_harris.drop_weak(scores, threshold, count);
    else
        NEON_COVER(x, count, FLOAT_STEP, drop_weak_step(scores + x, vdupq_n_f32(threshold)));
}

static void score_exact_3(const int32_t *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_exact(columns, plane, formula, scores, count, 3);
}

static void score_exact_5(const int32_t *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_exact(columns, plane, formula, scores, count, 5);
}

static void score_exact_7(const int32_t *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_exact(columns, plane, formula, scores, count, 7);
}

static void score_float_3(const float *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_float(columns, plane, formula, scores, count, 3);
}

static void score_float_5(const float *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_float(columns, plane, formula, scores, count, 5);
}

static void score_float_7(const float *columns, size_t plane, const tsr_score_formula *formula,
                          float *scores, size_t count)
{
    score_float(columns, plane, formula, scores, count, 7);
}

static void sum_s16(const tsr_gradient_row *rows, int32_t block, float *columns, size_t plane,
                    size_t count)
{
    sum_floats(rows, block, columns, plane, count, false);
}

static void sum_s32(const tsr_gradient_row *rows, int32_t block, float *columns, size_t plane,
                    size_t count)
{
    sum_floats(rows, block, columns, plane, count, true);
}

const tsr_harris_kernels NEON_GROUP(harris) = {
    .slide_exact = slide_exact,
    .score_exact = {score_exact_3, score_exact_5, score_exact_7},
    .sum_s16 = sum_s16,
    .sum_s32 = sum_s32,
    .score_float = {score_float_3, score_float_5, score_float_7},
    .drop_weak = drop_weak,
};
