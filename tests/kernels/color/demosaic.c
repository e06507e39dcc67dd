#include "tests/kernels/harness.h"

static void interpolate(kernel_trial *trial)
{
    tsr_mosaic_row row = {.starts_with_green = trial->variant % 2,
                          .own_color_is_first = trial->variant / 2};
    row.above = trial_bytes(trial, trial->count + 2) + 1;
    row.middle = trial_bytes(trial, trial->count + 2) + 1;
    row.below = trial_bytes(trial, trial->count + 2) + 1;
    trial->kernels->demosaic->interpolate(&row, trial_output(trial, trial->count, 3), trial->count);
}

const kernel_case demosaic_cases[] = {
    {"demosaic", interpolate, 4},
    {0},
};
