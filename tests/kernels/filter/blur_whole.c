#include "tests/kernels/harness.h"

static uint16_t any_16_bits(kernel_trial *trial)
{
    return (uint16_t)random_between(&trial->random, 0, UINT16_MAX);
}

static tsr_whole_taps random_taps(kernel_trial *trial)
{
    tsr_whole_taps taps = {.count = (size_t)trial->variant + 1};
    for (size_t t = 0; t < taps.count; t++)
        taps.weights[t] = any_16_bits(trial);
    return taps;
}

static void vertical(kernel_trial *trial)
{
    const tsr_whole_taps taps = random_taps(trial);
    const uint8_t *rows[TSR_MAX_CONVOLVE_SIDE];
    for (size_t t = 0; t < taps.count; t++)
        rows[t] = trial_bytes(trial, trial->count);
    uint16_t *sums = trial_output(trial, trial->count, sizeof *sums);
    trial->kernels->blur_whole->vertical(rows, &taps, sums, trial->count);
}

static void horizontal(kernel_trial *trial)
{
    const tsr_whole_taps taps = random_taps(trial);
    const size_t channels = (size_t)random_between(&trial->random, 1, 4);
    tsr_whole_rounding rounding = {.shift = (uint16_t)random_between(&trial->random, 0, 8)};
    rounding.start = any_16_bits(trial);
    rounding.zero = any_16_bits(trial) / 4;
    const uint16_t *sums = trial_integers(trial, trial->count + (taps.count - 1) * channels,
                                          sizeof *sums, 0, UINT16_MAX);
    trial->kernels->blur_whole->horizontal(sums, channels, &taps, &rounding,
                                           trial_output(trial, trial->count, 1), trial->count);
}

const kernel_case blur_whole_cases[] = {
    {"blur_whole vertical", vertical, 6},
    {"blur_whole horizontal", horizontal, 6},
    {0},
};
