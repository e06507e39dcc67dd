#include "core/ops/fitting/estimate.h"

#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/least_squares.h"

#include <string.h>

enum {
    BLOCK = 64 /* matches at a time, so that the solver's memory fits the stack */
};

typedef struct refinement {
    const tsr_estimator *estimator;
    const void *matches;
    tsr_selection selection;
    const tsr_estimate *start;
} refinement;

static int32_t residuals_of(const void *data, int32_t block, const double *shared,
                            const double *own, double *residuals)
{
    (void)own;
    const refinement *job = data;
    const tsr_estimator *estimator = job->estimator;
    double step[TSR_MAX_FREEDOM] = {0};
    memcpy(step, shared, (size_t)estimator->freedom * sizeof *step);
    tsr_estimate moved = *job->start;
    estimator->move(job->matches, step, &moved);

    int32_t count = 0;
    const uint32_t first = (uint32_t)block * BLOCK;
    for (uint32_t i = first; i < first + BLOCK && i < job->selection.count; i++) {
        const tsr_xy miss =
            estimator->residual(job->matches, &moved, tsr_selected(job->selection, i));
        residuals[count] = miss.x;
        residuals[count + 1] = miss.y;
        count += estimator->dimensions;
    }
    return count;
}

double tsr_refine(const tsr_estimator *estimator, const void *matches, tsr_selection selection,
                  int32_t max_iterations, tsr_estimate *estimate)
{
    const refinement job = {estimator, matches, selection, estimate};
    const tsr_least_squares problem = {
        .residuals = residuals_of,
        .data = &job,
        .shared_count = estimator->freedom,
        .block_count = (int32_t)((selection.count + BLOCK - 1) / BLOCK),
        .max_residuals = 2 * BLOCK,
        .max_iterations = max_iterations,
        /* What is left is then far below the noise, which explains 1 / count of the cost. */
        .tolerance = 1e-4 / (selection.count + 1)};
    double memory[TSR_LEAST_SQUARES_DOUBLES(TSR_MAX_FREEDOM, 0, 0, 2 * BLOCK)];
    double step[TSR_MAX_FREEDOM] = {0};
    const double cost = tsr_minimize(&problem, step, memory);
    estimator->move(matches, step, estimate);
    return cost;
}

void tsr_turn(const double vector[3], double matrix[9])
{
    double rotation[9];
    tsr_rotation_from_vector((tsr_vector3){vector[0], vector[1], vector[2]}, rotation);
    tsr_multiply3(rotation, matrix, matrix);
}
