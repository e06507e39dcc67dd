#include "core/ops/fitting/polynomial.h"

#include "core/base/common.h"

#include <math.h>

enum {
    MOST_STEPS = 60
};

double tsr_evaluate(const tsr_polynomial *p, double x)
{
    double value = 0;
    for (int32_t i = p->degree; i >= 0; i--)
        value = value * x + p->terms[i];
    return value;
}

void tsr_add_product(tsr_polynomial *sum, double factor, const tsr_polynomial *a,
                     const tsr_polynomial *b)
{
    sum->degree = tsr_max(sum->degree, a->degree + b->degree);
    for (int32_t i = 0; i <= a->degree; i++)
        for (int32_t j = 0; j <= b->degree; j++)
            sum->terms[i + j] += factor * a->terms[i] * b->terms[j];
}

/* Newton's method, with a bisection wherever it would leave the bracket. */
static double root_between(const tsr_polynomial *p, const tsr_polynomial *slope, double negative,
                           double positive)
{
    double x = (negative + positive) / 2;
    for (int32_t i = 0; i < MOST_STEPS; i++) {
        const double value = tsr_evaluate(p, x);
        *(value < 0 ? &negative : &positive) = x;
        const double next = x - value / tsr_evaluate(slope, x);
        if (fabs(next - x) <= 1e-10 * fabs(x))
            return next;
        x = (next - negative) * (next - positive) < 0 ? next : (negative + positive) / 2;
    }
    return x;
}

/* Between two roots of its derivative a polynomial has at most one, so the roots follow from those
 * of each derivative in turn. */
static int32_t roots_within(const tsr_polynomial *p, double bound, double roots[TSR_MAX_DEGREE])
{
    tsr_polynomial derivatives[TSR_MAX_DEGREE + 1];
    derivatives[0] = *p;
    for (int32_t order = 1; order <= p->degree; order++) {
        derivatives[order].degree = p->degree - order;
        for (int32_t i = 0; i <= p->degree - order; i++)
            derivatives[order].terms[i] = (i + 1) * derivatives[order - 1].terms[i + 1];
    }
    int32_t count = 0;
    for (int32_t order = p->degree - 1; order >= 0; order--) {
        const tsr_polynomial *current = &derivatives[order];
        const int32_t turns = count;
        double left = -bound;
        bool is_left_negative = tsr_evaluate(current, left) < 0;
        count = 0;
        for (int32_t i = 0; i <= turns; i++) {
            const double right = i < turns ? roots[i] : bound;
            const bool is_right_negative = tsr_evaluate(current, right) < 0;
            if (is_left_negative != is_right_negative)
                roots[count++] = is_left_negative ? root_between(current, current + 1, left, right)
                                                  : root_between(current, current + 1, right, left);
            left = right;
            is_left_negative = is_right_negative;
        }
    }
    return count;
}

/* Large roots are the reciprocals of the reversed polynomial's small ones. */
int32_t tsr_real_roots(const tsr_polynomial *p, double roots[TSR_MAX_DEGREE])
{
    const double border = 1.0625; /* not 1, which is often a root */
    tsr_polynomial reversed = {p->degree, {0}};
    for (int32_t i = 0; i <= p->degree; i++)
        reversed.terms[i] = p->terms[p->degree - i];
    double reciprocals[TSR_MAX_DEGREE];
    const int32_t large = roots_within(&reversed, 1 / border, reciprocals);
    int32_t count = roots_within(p, border, roots);
    for (int32_t i = 0; i < large && count < p->degree; i++)
        if (reciprocals[i] != 0)
            roots[count++] = 1 / reciprocals[i];
    return count;
}
