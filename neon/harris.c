#include "neon/neon.h"

/* Columns come in pairs, and a step of the exact kernels takes eight of each parity. Eight
 * values are two parts of four lanes, or with AVX2 a single part. */
enum {
    PAIRS = 8,
    EXACT_STEP = 2 * PAIRS,
    FLOAT_STEP = 8
};

typedef struct formula_lanes {
    simd_f32s k, scale;
    bool shi_tomasi;
} formula_lanes;

TSR_INLINE formula_lanes spread_formula(const tsr_score_formula *formula, bool shi_tomasi)
{
    return (formula_lanes){simd_dup_f32s(formula->k), simd_dup_f32s(formula->scale), shi_tomasi};
}

TSR_INLINE simd_f32s square(simd_f32s v)
{
    return simd_mul_f32s(v, v);
}

TSR_INLINE simd_f32s score(simd_f32s a, simd_f32s b, simd_f32s c, formula_lanes formula)
{
    const simd_f32s trace = simd_add_f32s(a, b);
    if (formula.shi_tomasi) {
        const simd_f32s spread =
            simd_sqrt_f32s(simd_add_f32s(square(simd_sub_f32s(a, b)), square(simd_add_f32s(c, c))));
        return simd_mul_f32s(simd_sub_f32s(trace, spread), formula.scale);
    }
    const simd_f32s determinant = simd_sub_f32s(simd_mul_f32s(a, b), square(c));
    return simd_mul_f32s(simd_sub_f32s(determinant, simd_mul_f32s(formula.k, square(trace))),
                         formula.scale);
}

/* For the even and the odd columns of A, B or C: sums += new_u * new_v - old_u * old_v. */
TSR_INLINE void slide_product(int32_t **planes, simd_s16_by_parity new_u, simd_s16_by_parity new_v,
                              simd_s16_by_parity old_u, simd_s16_by_parity old_v)
{
    TSR_UNROLL
    for (size_t parity = 0; parity < 2; parity++) {
        int32_t *sums = planes[parity];
        simd_s32s slid[2];
        SIMD_FOR_EACH_PART_OF_8 (part)
            slid[part] = simd_mla_mls_by_parity(simd_load_s32s(sums + 4 * part), new_u, new_v,
                                                old_u, old_v, parity, part);
        SIMD_FOR_EACH_PART_OF_8 (part)
            simd_store_s32s(sums + 4 * part, slid[part]);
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

typedef struct by_parity {
    simd_f32s even, odd;
} by_parity;

/* The blocks of an even pixel and of the odd one after it differ only in their outer columns. */
TSR_INLINE by_parity exact_sums(const int32_t *even, size_t plane, size_t radius)
{
    const int32_t *odd = even + plane;
    simd_s32s shared = simd_load_s32s(odd) + simd_load_s32s(even + 1);
    TSR_UNROLL
    for (size_t i = 1; i < radius; i++)
        shared += simd_load_s32s(odd + i) + simd_load_s32s(even + i + 1);
    return (by_parity){simd_to_f32s(shared + simd_load_s32s(even)),
                       simd_to_f32s(shared + simd_load_s32s(odd + radius))};
}

TSR_INLINE void score_exact_step(const int32_t *columns, size_t plane, formula_lanes formula,
                                 float *scores, size_t radius)
{
    simd_f32s even[2];
    simd_f32s odd[2];
    SIMD_FOR_EACH_PART_OF_8 (part) {
        const by_parity a = exact_sums(columns + 4 * part, plane, radius);
        const by_parity b = exact_sums(columns + 2 * plane + 4 * part, plane, radius);
        const by_parity c = exact_sums(columns + 4 * plane + 4 * part, plane, radius);
        even[part] = score(a.even, b.even, c.even, formula);
        odd[part] = score(a.odd, b.odd, c.odd, formula);
    }
    SIMD_FOR_EACH_PART_OF_8 (part)
        simd_store_by_parity(scores + 8 * part, even[part], odd[part]);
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

TSR_INLINE simd_f32s load_gradients(const void *row, size_t x, size_t part, bool is_s32)
{
    return simd_to_f32s(is_s32 ? simd_load_s32s((const int32_t *)row + x + 4 * part)
                               : simd_load_wide_s16((const int16_t *)row + x, part));
}

TSR_INLINE void sum_floats_step(const tsr_gradient_row *rows, int32_t block, float *columns,
                                size_t plane, size_t x, bool is_s32)
{
    const simd_f32s zero = simd_dup_f32s(0);
    simd_f32s a[2] = {zero, zero};
    simd_f32s b[2] = {zero, zero};
    simd_f32s c[2] = {zero, zero};
    for (int32_t i = 0; i < block; i++) {
        SIMD_FOR_EACH_PART_OF_8 (part) {
            const simd_f32s gx = load_gradients(rows[i].dx, x, part, is_s32);
            const simd_f32s gy = load_gradients(rows[i].dy, x, part, is_s32);
            a[part] = simd_add_f32s(a[part], square(gx));
            b[part] = simd_add_f32s(b[part], square(gy));
            c[part] = simd_add_f32s(c[part], simd_mul_f32s(gx, gy));
        }
    }
    const simd_f32s unit = simd_dup_f32s(TSR_FLOAT_SUM_UNIT);
    SIMD_FOR_EACH_PART_OF_8 (part) {
        simd_store_f32s(columns + x + 4 * part, simd_mul_f32s(a[part], unit));
        simd_store_f32s(columns + plane + x + 4 * part, simd_mul_f32s(b[part], unit));
        simd_store_f32s(columns + 2 * plane + x + 4 * part, simd_mul_f32s(c[part], unit));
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

TSR_INLINE simd_f32s float_sum(const float *columns, int32_t block)
{
    simd_f32s sum = simd_load_f32s(columns);
    TSR_UNROLL
    for (int32_t i = 1; i < block; i++)
        sum = simd_add_f32s(sum, simd_load_f32s(columns + i));
    return sum;
}

TSR_INLINE void score_float_step(const float *columns, size_t plane, formula_lanes formula,
                                 float *scores, int32_t block)
{
    simd_f32s result[2];
    SIMD_FOR_EACH_PART_OF_8 (part)
        result[part] = score(float_sum(columns + 4 * part, block),
                             float_sum(columns + plane + 4 * part, block),
                             float_sum(columns + 2 * plane + 4 * part, block), formula);
    SIMD_FOR_EACH_PART_OF_8 (part)
        simd_store_f32s(scores + 4 * part, result[part]);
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
