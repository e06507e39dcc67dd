/* Polynomials in one variable, for the minimal solvers. */
#ifndef TARSIER_CORE_OPS_FITTING_POLYNOMIAL_H
#define TARSIER_CORE_OPS_FITTING_POLYNOMIAL_H

#include <stdint.h>

enum {
    TSR_MAX_DEGREE = 10
};

typedef struct tsr_polynomial {
    int32_t degree;
    double terms[TSR_MAX_DEGREE + 1]; /* the constant first; 0 above the degree */
} tsr_polynomial;

double tsr_evaluate(const tsr_polynomial *p, double x);

/* sum += factor a b, where `sum` is neither of the others. */
void tsr_add_product(tsr_polynomial *sum, double factor, const tsr_polynomial *a,
                     const tsr_polynomial *b);

/* The roots at which the sign changes. Returns how many, at most the degree. */
int32_t tsr_real_roots(const tsr_polynomial *p, double roots[TSR_MAX_DEGREE]);

#endif
