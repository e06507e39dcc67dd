#include "tests/kernels/harness.h"

static void vertical(kernel_trial *trial)
{
    const uint8_t *rows[TSR_PYRAMID_TAPS];
    for (size_t i = 0; i < TSR_PYRAMID_TAPS; i++)
        rows[i] = trial_bytes(trial, 2 * trial->count);
    uint16_t *even = trial_output(trial, trial->count, sizeof *even);
    uint16_t *odd = trial_output(trial, trial->count, sizeof *odd);
    trial->kernels->pyramid->vertical(rows, even, odd, trial->count);
}

static void horizontal(kernel_trial *trial)
{
    const uint16_t *even = trial_integers(trial, trial->count + 2, sizeof *even, 0, 16 * 255);
    const uint16_t *odd = trial_integers(trial, trial->count + 1, sizeof *odd, 0, 16 * 255);
    trial->kernels->pyramid->horizontal(even + 1, odd + 1, trial_output(trial, trial->count, 1),
                                        trial->count);
}

const kernel_case pyramid_cases[] = {
    {"pyramid vertical", vertical, 1},
    {"pyramid horizontal", horizontal, 1},
    {0},
};
