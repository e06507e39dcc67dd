#include "tests/kernels/harness.h"

static const size_t channel_counts[] = {1, 3, 4};

static void small_vertical(kernel_trial *trial)
{
    const uint8_t *rows[TSR_MAX_SMALL_BLUR_SIDE];
    for (int32_t i = 0; i <= 2 * tsr_small_blur_radius((tsr_small_blur)trial->variant); i++)
        rows[i] = trial_bytes(trial, trial->count);
    uint16_t *sums = trial_output(trial, trial->count, sizeof(uint16_t));
    trial->kernels->blur->small_vertical[trial->variant](rows, sums, trial->count);
}

static void small_horizontal(kernel_trial *trial)
{
    static const int32_t column_weights[] = {3, 4, 16, 64};
    const tsr_small_blur filter = (tsr_small_blur)(trial->variant / 3);
    const size_t channels = channel_counts[trial->variant % 3];
    const size_t margin = (size_t)tsr_small_blur_radius(filter) * channels;
    const uint16_t *sums = trial_integers(trial, trial->count + 2 * margin, sizeof(uint16_t), 0,
                                          column_weights[filter] * 255);
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->blur->small_horizontal[filter](sums + margin, channels, result, trial->count);
}

static void box_add_row(kernel_trial *trial)
{
    const uint8_t *row = trial_bytes(trial, trial->count);
    uint16_t *sums = trial_integers(trial, trial->count, sizeof(uint16_t), 0, 254 * 255);
    trial->kernels->blur->box_add_row(row, sums, trial->count);
}

static void box_prefix(kernel_trial *trial)
{
    const size_t channels = channel_counts[trial->variant];
    const uint8_t *entering = trial_bytes(trial, trial->count);
    const uint8_t *leaving = trial_bytes(trial, trial->count);
    uint16_t *prefix =
        trial_integers(trial, channels + trial->count, sizeof(uint16_t), 0, UINT16_MAX);
    trial->kernels->blur->box_prefix[trial->variant](entering, leaving, prefix + channels,
                                                     trial->count);
}

static void box_slide(kernel_trial *trial)
{
    const size_t span = (size_t)random_between(&trial->random, 1, 4 * TSR_MAX_BOX_SPAN);
    const uint16_t *prefix =
        trial_integers(trial, trial->count + span, sizeof(uint16_t), 0, UINT16_MAX);
    int32_t *sums = trial_integers(trial, trial->count, sizeof(int32_t), 0, 255 * 255 * 255);
    trial->kernels->blur->box_slide(prefix, span, sums, trial->count);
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
    trial->kernels->blur->box_mean(prefix, span, sums, &divisor, result, trial->count);
}

static void gaussian_widen(kernel_trial *trial)
{
    const uint8_t *pixels = trial_bytes(trial, trial->count);
    uint16_t *values = trial_output(trial, trial->count, sizeof(uint16_t));
    trial->kernels->blur->gaussian_widen(pixels, values, trial->count);
}

static void gaussian_passes(kernel_trial *trial)
{
    static const size_t radii[] = {0, 1, 7, 31};
    const size_t radius = radii[trial->variant];
    uint16_t *weights =
        trial_integers(trial, radius + 1, sizeof(uint16_t), 0, INT16_MAX / (int32_t)(radius + 1));
    const uint16_t *taps[TSR_MAX_GAUSSIAN_SIDE];
    for (size_t i = 0; i <= 2 * radius; i++)
        taps[i] = trial_integers(trial, trial->count, sizeof(uint16_t), 0, (255 << 7) + 16);
    uint16_t *values = trial_output(trial, trial->count, sizeof(uint16_t));
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->blur->gaussian_pass(taps, weights, radius, values, trial->count);
    trial->kernels->blur->gaussian_last_pass(taps, weights, radius, result, trial->count);
}

static void float_widen(kernel_trial *trial)
{
    const uint8_t *pixels = trial_bytes(trial, trial->count);
    float *values = trial_output(trial, trial->count, sizeof(float));
    trial->kernels->blur->float_widen(pixels, values, trial->count);
}

static void float_passes(kernel_trial *trial)
{
    static const tsr_float_filter shapes[] = {
        {NULL, 1, 1, 1}, {NULL, 7, 1, 3}, {NULL, 1, 6, 1}, {NULL, 4, 3, 4}};
    tsr_float_filter filter = shapes[trial->variant];
    filter.weights = trial_floats(trial, filter.width * filter.height, -1, 1.5f);
    const float *rows[TSR_MAX_CONVOLVE_SIDE];
    for (size_t i = 0; i < filter.height; i++)
        rows[i] = trial_floats(trial, trial->count + (filter.width - 1) * filter.channels, 0, 255);
    float *values = trial_output(trial, trial->count, sizeof(float));
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->blur->float_pass(rows, &filter, values, trial->count);
    trial->kernels->blur->float_last_pass(rows, &filter, result, trial->count);
}

static void copy_alpha(kernel_trial *trial)
{
    const uint8_t *source = trial_bytes(trial, 4 * trial->count);
    trial->kernels->blur->copy_alpha(source, trial_bytes(trial, 4 * trial->count), trial->count);
}

const kernel_case blur_cases[] = {
    {"blur small vertical", small_vertical, TSR_SMALL_BLUR_COUNT},
    {"blur small horizontal", small_horizontal, 3 * TSR_SMALL_BLUR_COUNT},
    {"blur box add row", box_add_row, 1},
    {"blur box prefix", box_prefix, 3},
    {"blur box slide", box_slide, 1},
    {"blur box mean", box_mean, 4},
    {"blur gaussian widen", gaussian_widen, 1},
    {"blur gaussian passes", gaussian_passes, 4},
    {"blur float widen", float_widen, 1},
    {"blur float passes", float_passes, 4},
    {"blur copy alpha", copy_alpha, 1},
    {0},
};
