#include "tests/kernels/harness.h"

static void box_add_row(kernel_trial *trial)
{
    const uint8_t *row = trial_bytes(trial, trial->count);
    uint16_t *sums = trial_integers(trial, trial->count, sizeof(uint16_t), 0, 254 * 255);
    trial->kernels->blur_box->add_row(row, sums, trial->count);
}

static void box_prefix(kernel_trial *trial)
{
    static const size_t channel_counts[] = {1, 3, 4};
    const size_t channels = channel_counts[trial->variant];
    const uint8_t *entering = trial_bytes(trial, trial->count);
    const uint8_t *leaving = trial_bytes(trial, trial->count);
    uint16_t *prefix =
        trial_integers(trial, channels + trial->count, sizeof(uint16_t), 0, UINT16_MAX);
    trial->kernels->blur_box->prefix[trial->variant](entering, leaving, prefix + channels,
                                                     trial->count);
}

static void box_slide(kernel_trial *trial)
{
    const size_t span = (size_t)random_between(&trial->random, 1, 4 * TSR_MAX_BOX_SPAN);
    const uint16_t *prefix =
        trial_integers(trial, trial->count + span, sizeof(uint16_t), 0, UINT16_MAX);
    int32_t *sums = trial_integers(trial, trial->count, sizeof(int32_t), 0, 255 * 255 * 255);
    trial->kernels->blur_box->slide(prefix, span, sums, trial->count);
}

static void box_mean(kernel_trial *trial)
{
    static const int32_t areas[] = {1, 25, 31 * 31, 255 * 255};
    const int32_t area = areas[trial->variant];
    const tsr_box_divisor divisor = tsr_box_divisor_of(area);
    const size_t span = (size_t)random_between(&trial->random, 1, 4 * TSR_MAX_BOX_SPAN);
    const uint16_t *prefix =
        trial_integers(trial, trial->count + span, sizeof(uint16_t), 0, UINT16_MAX);
    int32_t *sums = trial_integers(trial, trial->count, sizeof(int32_t), divisor.bias,
                                   divisor.bias + 255 * area);
    /* So that they are those of a box after the move. */
    for (size_t x = 0; x < trial->count; x++)
        sums[x] -= (int16_t)(prefix[x + span] - prefix[x]);
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->blur_box->mean(prefix, span, sums, &divisor, result, trial->count);
}

const kernel_case blur_box_cases[] = {
    {"blur box add row", box_add_row, 1},
    {"blur box prefix", box_prefix, 3},
    {"blur box slide", box_slide, 1},
    {"blur box mean", box_mean, 4},
    {0},
};
