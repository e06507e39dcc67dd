/* From a block's sums to its score, for exact and for float sums. */
#ifndef TARSIER_NEON_FEATURES_HARRIS_FORMULA_H
#define TARSIER_NEON_FEATURES_HARRIS_FORMULA_H

#include "core/backend/kernels/harris.h"
#include "neon/neon.h"

typedef struct neon_formula {
    simd_f32xn k, scale;
    bool shi_tomasi;
} neon_formula;

TSR_INLINE neon_formula neon_spread_formula(const tsr_score_formula *formula, bool shi_tomasi)
{
    return (neon_formula){simd_dup_f32xn(formula->k), simd_dup_f32xn(formula->scale), shi_tomasi};
}

TSR_INLINE simd_f32xn neon_score_of_sums(simd_f32xn a, simd_f32xn b, simd_f32xn c,
                                         neon_formula formula)
{
    const simd_f32xn trace = simd_add_f32xn(a, b);
    if (formula.shi_tomasi) {
        const simd_f32xn spread = simd_sqrt_f32xn(simd_add_f32xn(
            simd_square_f32xn(simd_sub_f32xn(a, b)), simd_square_f32xn(simd_add_f32xn(c, c))));
        return simd_mul_f32xn(simd_sub_f32xn(trace, spread), formula.scale);
    }
    const simd_f32xn determinant = simd_sub_f32xn(simd_mul_f32xn(a, b), simd_square_f32xn(c));
    return simd_mul_f32xn(
        simd_sub_f32xn(determinant, simd_mul_f32xn(formula.k, simd_square_f32xn(trace))),
        formula.scale);
}

#endif
