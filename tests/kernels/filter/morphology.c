#include "tests/kernels/harness.h"

/* Up to three rows of their own, then shifts of the first. */
static void run(kernel_trial *trial, tsr_extreme_kernel kernel)
{
    enum {
        MOST_ROWS = 9
    };
    const size_t row_count = trial->variant == 3 ? MOST_ROWS : (size_t)trial->variant + 1;
    const uint8_t *rows[MOST_ROWS];
    rows[0] = trial_bytes(trial, trial->count + (row_count > 3 ? row_count - 3 : 0));
    for (size_t i = 1; i < row_count; i++)
        rows[i] = i < 3 ? trial_bytes(trial, trial->count) : rows[0] + i - 2;
    kernel(rows, row_count, trial_output(trial, trial->count, 1), trial->count);
}

static void least(kernel_trial *trial)
{
    run(trial, trial->kernels->morphology->least);
}

static void greatest(kernel_trial *trial)
{
    run(trial, trial->kernels->morphology->greatest);
}

const kernel_case morphology_cases[] = {
    {"morphology least", least, 4},
    {"morphology greatest", greatest, 4},
    {0},
};
