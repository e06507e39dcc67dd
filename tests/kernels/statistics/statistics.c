#include "tests/kernels/harness.h"

static void sum_levels(kernel_trial *trial)
{
    const bool is_deep = trial->variant & 1;
    const void *levels =
        trial_integers(trial, trial->count, is_deep ? 2 : 1, 0, is_deep ? UINT16_MAX : UINT8_MAX);
    const uint8_t *mask = trial->variant & 2 ? trial_integers(trial, trial->count, 1, 0, 2) : NULL;
    tsr_level_sums sums = {1, 2, 3};
    const tsr_statistics_kernels *kernels = trial->kernels->statistics;
    (is_deep ? kernels->sum_u16 : kernels->sum_u8)(levels, mask, trial->count, &sums);
    trial_record(trial, &sums, sizeof sums);
}

static void integrate(kernel_trial *trial)
{
    const uint8_t *pixels = trial_bytes(trial, trial->count);
    const uint32_t *above = trial_integers(trial, trial->count, sizeof *above, -3000, 3000);
    uint32_t *sums = trial_output(trial, trial->count, sizeof *sums);
    trial->kernels->statistics->integrate(pixels, above, sums, trial->count);
}

const kernel_case statistics_cases[] = {
    {"sums of levels", sum_levels, 4}, {"integral", integrate, 1}, {0}};
