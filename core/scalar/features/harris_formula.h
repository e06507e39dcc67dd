#ifndef TARSIER_CORE_SCALAR_FEATURES_HARRIS_FORMULA_H
#define TARSIER_CORE_SCALAR_FEATURES_HARRIS_FORMULA_H

#include "core/backend/kernels/harris.h"
#include "core/base/common.h"

#include <math.h>

static inline float tsr_score_of_sums(float a, float b, float c, const tsr_score_formula *formula)
{
    const float trace = a + b;
    if (formula->shi_tomasi)
        return (trace - sqrtf((a - b) * (a - b) + (c + c) * (c + c))) * formula->scale;
    return ((a * b - c * c) - formula->k * (trace * trace)) * formula->scale;
}

#endif
