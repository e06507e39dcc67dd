#include "tests/kernels/harness.h"

static void columns(kernel_trial *trial)
{
    const size_t height = trial->variant ? 11 : 3;
    const size_t pitch = trial->count + 2;
    const int16_t *patch =
        trial_integers(trial, (height + 2) * pitch, sizeof *patch, 0, TSR_PATCH_MAX);
    const float *weights = trial_floats(trial, height, 0.25f, 1);
    float *sums = trial_output(trial, TSR_SUBPIXEL_SUMS * trial->count, sizeof *sums);
    trial->kernels->subpixel->columns(patch + pitch + 1, (ptrdiff_t)pitch, weights, (int32_t)height,
                                      sums, trial->count);
}

const kernel_case subpixel_cases[] = {
    {"subpixel columns", columns, 2},
    {0},
};
