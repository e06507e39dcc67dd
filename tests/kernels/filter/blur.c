#include "tests/kernels/harness.h"

static const size_t channel_counts[] = {1, 3, 4};

static void small_vertical(kernel_trial *trial)
{
    const uint8_t *rows[TSR_MAX_SMALL_BLUR_SIDE + 1];
    for (int32_t i = 0; i < 2 * tsr_small_blur_radius((tsr_small_blur)trial->variant) + 2; i++)
        rows[i] = trial_bytes(trial, trial->count);
    uint16_t *sums[2];
    for (size_t i = 0; i < 2; i++)
        sums[i] = trial_output(trial, trial->count, sizeof(uint16_t));
    trial->kernels->blur->small_vertical[trial->variant](rows, sums, trial->count);
}

static void small_horizontal(kernel_trial *trial)
{
    const tsr_small_blur filter = (tsr_small_blur)(trial->variant / 3);
    const size_t channels = channel_counts[trial->variant % 3];
    const size_t margin = (size_t)tsr_small_blur_radius(filter) * channels;
    const uint16_t *sums = trial_integers(trial, trial->count + 2 * margin, sizeof(uint16_t), 0,
                                          tsr_small_blur_weight(filter) * 255);
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->blur->small_horizontal[filter](sums + margin, channels, result, trial->count);
}

static void copy_alpha(kernel_trial *trial)
{
    const uint8_t *source = trial_bytes(trial, 4 * trial->count);
    trial->kernels->blur->copy_alpha(source, trial_bytes(trial, 4 * trial->count), trial->count);
}

const kernel_case blur_cases[] = {
    {"blur small vertical", small_vertical, TSR_SMALL_BLUR_COUNT},
    {"blur small horizontal", small_horizontal, 3 * TSR_SMALL_BLUR_COUNT},
    {"blur copy alpha", copy_alpha, 1},
    {0},
};
