#include "core/ops/fitting/least_squares.h"

#include "core/ops/fitting/algebra.h"

#include <string.h>

enum {
    MAX_SHARED = TSR_MAX_SHARED_PARAMETERS,
    MAX_OWN = TSR_MAX_OWN_PARAMETERS
};

#define FIRST_DAMPING 1e-4
#define LEAST_DAMPING 1e-12
#define MOST_DAMPING 1e6

/* The normal equations. A row holds the products of one parameter's derivatives with those of the
 * shared parameters, then with the residuals, then with those of its block's own parameters. */
typedef struct equations {
    const tsr_least_squares *problem;
    int32_t shared, own;
    int32_t width;     /* of an own row */
    double *columns;   /* one block's derivatives and residuals, in the order of a row */
    double *own_rows;  /* of all blocks */
    double *own_trial; /* parameters */
    double shared_rows[MAX_SHARED][MAX_SHARED + 1];
} equations;

static void lay_out(equations *e, const tsr_least_squares *problem, double *memory)
{
    e->problem = problem;
    e->shared = problem->shared_count;
    e->own = problem->own_count;
    e->width = e->shared + 1 + e->own;
    e->columns = memory;
    e->own_rows = memory + e->width * problem->max_residuals;
    e->own_trial = e->own_rows + problem->block_count * e->own * e->width;
}

static double *column(const equations *e, int32_t index)
{
    return e->columns + index * e->problem->max_residuals;
}

static double *own_row(const equations *e, int32_t block, int32_t index)
{
    return e->own_rows + (block * e->own + index) * e->width;
}

static double dot(const double *a, const double *b, int32_t count)
{
    double sum = 0;
    for (int32_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static double cost_at(const equations *e, const double *shared, const double *own)
{
    double cost = 0;
    for (int32_t block = 0; block < e->problem->block_count; block++) {
        const int32_t count = e->problem->residuals(e->problem->data, block, shared,
                                                    own + block * e->own, e->columns);
        cost += dot(e->columns, e->columns, count);
    }
    return isfinite(cost) ? cost : HUGE_VAL;
}

/* Fills the columns, and returns their length. */
static int32_t differentiate(const equations *e, int32_t block, const double *parameters)
{
    double shared[MAX_SHARED + 1 + MAX_OWN];
    double *own = shared + e->shared + 1;
    memcpy(shared, parameters, (size_t)e->shared * sizeof *shared);
    memcpy(own, parameters + e->shared + block * e->own, (size_t)e->own * sizeof *own);
    double *base = column(e, e->shared);
    const int32_t count = e->problem->residuals(e->problem->data, block, shared, own, base);
    for (int32_t p = 0; p < e->width; p++) {
        if (p == e->shared)
            continue;
        const double value = shared[p];
        shared[p] += 1e-7 * (1 + fabs(value));
        const double per_step = 1 / (shared[p] - value);
        double *slopes = column(e, p);
        e->problem->residuals(e->problem->data, block, shared, own, slopes);
        shared[p] = value;
        for (int32_t i = 0; i < count; i++)
            slopes[i] = isfinite(slopes[i]) ? (slopes[i] - base[i]) * per_step : 0;
    }
    return count;
}

static void linearize(equations *e, const double *parameters)
{
    memset(e->shared_rows, 0, (size_t)e->shared * sizeof e->shared_rows[0]);
    for (int32_t block = 0; block < e->problem->block_count; block++) {
        const int32_t count = differentiate(e, block, parameters);
        for (int32_t i = 0; i < e->shared; i++)
            for (int32_t j = i; j <= e->shared; j++)
                e->shared_rows[i][j] += dot(column(e, i), column(e, j), count);
        for (int32_t i = 0; i < e->own; i++)
            for (int32_t j = 0; j < e->width; j++)
                own_row(e, block, i)[j] = dot(column(e, e->shared + 1 + i), column(e, j), count);
    }
}

/* A parameter without any effect gets a diagonal all the same, so that it just stays. */
static double damped(double diagonal, double damping)
{
    return diagonal > 0 ? diagonal * (1 + damping) : damping;
}

static bool factor_own(const equations *e, int32_t block, double damping, double *factor)
{
    for (int32_t i = 0; i < e->own; i++) {
        const double *row = own_row(e, block, i) + e->shared + 1;
        memcpy(factor + i * e->own, row, (size_t)e->own * sizeof *row);
        factor[i * e->own + i] = damped(row[i], damping);
    }
    return tsr_cholesky(factor, e->own);
}

/* Eliminates the own parameters (the Schur complement), and factors what is left. */
static bool factor_shared(const equations *e, double damping, double *factor, double *gradient)
{
    const int32_t n = e->shared;
    for (int32_t i = 0; i < n; i++) {
        for (int32_t j = 0; j < i; j++)
            factor[i * n + j] = e->shared_rows[j][i];
        factor[i * n + i] = damped(e->shared_rows[i][i], damping);
        gradient[i] = e->shared_rows[i][n];
    }
    for (int32_t block = 0; e->own > 0 && block < e->problem->block_count; block++) {
        double own_factor[MAX_OWN * MAX_OWN];
        if (!factor_own(e, block, damping, own_factor))
            return false;
        for (int32_t i = 0; i < n; i++) {
            double solved[MAX_OWN];
            for (int32_t k = 0; k < e->own; k++)
                solved[k] = own_row(e, block, k)[i];
            tsr_cholesky_solve(own_factor, e->own, solved);
            for (int32_t k = 0; k < e->own; k++) {
                const double *row = own_row(e, block, k);
                for (int32_t j = 0; j <= i; j++)
                    factor[i * n + j] -= solved[k] * row[j];
                gradient[i] -= solved[k] * row[n];
            }
        }
    }
    return tsr_cholesky(factor, n);
}

/* Puts the parameters after one step into `trial` and own_trial, and returns their cost. */
static double try_step(const equations *e, const double *parameters, double damping, double *trial)
{
    double factor[MAX_SHARED * MAX_SHARED], step[MAX_SHARED];
    if (!factor_shared(e, damping, factor, step))
        return HUGE_VAL;
    tsr_cholesky_solve(factor, e->shared, step);
    for (int32_t i = 0; i < e->shared; i++)
        trial[i] = parameters[i] - step[i];
    for (int32_t block = 0; e->own > 0 && block < e->problem->block_count; block++) {
        double *own = e->own_trial + block * e->own;
        for (int32_t k = 0; k < e->own; k++)
            own[k] = own_row(e, block, k)[e->shared] - dot(own_row(e, block, k), step, e->shared);
        factor_own(e, block, damping, factor);
        tsr_cholesky_solve(factor, e->own, own);
        for (int32_t k = 0; k < e->own; k++)
            own[k] = parameters[e->shared + block * e->own + k] - own[k];
    }
    return cost_at(e, trial, e->own_trial);
}

double tsr_minimize(const tsr_least_squares *problem, double *parameters, double *memory)
{
    equations e;
    lay_out(&e, problem, memory);
    double *own = parameters + e.shared;
    double cost = cost_at(&e, parameters, own);
    double damping = FIRST_DAMPING;
    for (int32_t i = 0; i < problem->max_iterations && cost > 0 && isfinite(cost); i++) {
        linearize(&e, parameters);
        const double negligible = problem->tolerance * cost;
        double trial[MAX_SHARED];
        double trial_cost = try_step(&e, parameters, damping, trial);
        while (trial_cost > cost + negligible && damping < MOST_DAMPING) {
            damping *= 10;
            trial_cost = try_step(&e, parameters, damping, trial);
        }
        if (trial_cost >= cost)
            break;
        memcpy(parameters, trial, (size_t)e.shared * sizeof *trial);
        memcpy(own, e.own_trial, (size_t)(problem->block_count * e.own) * sizeof *own);
        const double gain = cost - trial_cost;
        cost = trial_cost;
        if (gain <= negligible)
            break;
        if (damping > LEAST_DAMPING)
            damping /= 10;
    }
    return cost;
}

bool tsr_shared_covariance(const tsr_least_squares *problem, const double *parameters,
                           double *memory, double *covariance)
{
    equations e;
    lay_out(&e, problem, memory);
    linearize(&e, parameters);
    double factor[MAX_SHARED * MAX_SHARED], gradient[MAX_SHARED];
    if (!factor_shared(&e, 0, factor, gradient))
        return false;
    for (int32_t i = 0; i < e.shared; i++) {
        double *row = covariance + i * e.shared;
        for (int32_t j = 0; j < e.shared; j++)
            row[j] = i == j;
        tsr_cholesky_solve(factor, e.shared, row);
    }
    return true;
}
