#include "tests/kernels/harness.h"

/* The channel's buffer ends at its last sample. */
static void copy(kernel_trial *trial)
{
    const size_t step = (size_t)trial->variant % 4 + 1, count = trial->count;
    uint8_t *channel = trial_bytes(trial, count > 0 ? (count - 1) * step + 1 : 0);
    uint8_t *samples = trial_bytes(trial, count);
    if (trial->variant < 4)
        trial->kernels->channels->extract(channel, step, samples, count);
    else
        trial->kernels->channels->insert(samples, channel, step, count);
}

const kernel_case channels_cases[] = {
    {"a channel out and in", copy, 8},
    {0},
};
