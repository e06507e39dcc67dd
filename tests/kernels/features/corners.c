#include "tests/kernels/harness.h"

/* Few different values, so that ties abound; both zeros among them. */
static const float *coarse_scores(kernel_trial *trial, size_t count)
{
    static const float levels[] = {-3, -1, -0.0f, 0, 1, 2, 3, 4};
    float *scores = trial_output(trial, count, sizeof(float));
    for (size_t i = 0; i < count; i++)
        scores[i] = levels[random_between(&trial->random, 0, COUNT_OF(levels) - 1)];
    return scores;
}

static void best(kernel_trial *trial)
{
    const float *scores = trial_floats(trial, trial->count, -2, trial->variant < 2 ? 1 : -1);
    const uint8_t *mask = trial->variant % 2 ? trial_integers(trial, trial->count, 1, 0, 2) : NULL;
    const float largest = trial->kernels->corners->best(scores, mask, trial->count);
    trial_record(trial, &largest, sizeof largest);
}

static void peaks(kernel_trial *trial)
{
    const float *above = coarse_scores(trial, trial->count + 2) + 1;
    const float *row = coarse_scores(trial, trial->count + 2) + 1;
    const float *below = coarse_scores(trial, trial->count + 2) + 1;
    uint16_t *columns = trial_output(trial, (trial->count + 1) / 2, sizeof(uint16_t));
    const size_t found = trial->kernels->corners->peaks(above, row, below, (float)trial->variant,
                                                        columns, trial->count);
    trial_record(trial, &found, sizeof found);
}

const kernel_case corners_cases[] = {
    {"corners best", best, 4},
    {"corners peaks", peaks, 5},
    {0},
};
