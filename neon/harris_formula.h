/* From a block's sums to its score, for exact and for float sums. */
#ifndef TARSIER_NEON_HARRIS_FORMULA_H
#define TARSIER_NEON_HARRIS_FORMULA_H

#include "neon/neon.h"

typedef struct neon_formula {
    simd_f32s k, scale;
    bool shi_tomasi;
} neon_formula;

TSR_INLINE neon_formula neon_spread_formula(const tsr_score_formula *formula, bool shi_tomasi)
{
    return (neon_formula){simd_dup_f32s(formula->k), simd_dup_f32s(formula->scale), shi_tomasi};
}

TSR_INLINE simd_f32s neon_score_of_sums(simd_f32s a, simd_f32s b, simd_f32s c, neon_formula formula)
{
    const simd_f32s trace = simd_add_f32s(a, b);
    if (formula.shi_tomasi) {
        const simd_f32s spread = simd_sqrt_f32s(simd_add_f32s(
            simd_square_f32s(simd_sub_f32s(a, b)), simd_square_f32s(simd_add_f32s(c, c))));
        return simd_mul_f32s(simd_sub_f32s(trace, spread), formula.scale);
    }
    const simd_f32s determinant = simd_sub_f32s(simd_mul_f32s(a, b), simd_square_f32s(c));
    return simd_mul_f32s(
        simd_sub_f32s(determinant, simd_mul_f32s(formula.k, simd_square_f32s(trace))),
        formula.scale);
}

#endif
