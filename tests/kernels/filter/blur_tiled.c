#include "tests/kernels/harness.h"

static void gaussian_widen(kernel_trial *trial)
{
    const uint8_t *pixels = trial_bytes(trial, trial->count);
    uint16_t *values = trial_output(trial, trial->count, sizeof(uint16_t));
    trial->kernels->blur_tiled->gaussian_widen(pixels, values, trial->count);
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
    const size_t channels = 1 + (size_t)trial->variant;
    const uint16_t *row =
        trial_integers(trial, trial->count + 2 * radius * channels, sizeof(uint16_t), 0, 255 << 7);
    uint16_t *values = trial_output(trial, trial->count, sizeof(uint16_t));
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->blur_tiled->gaussian_pass(row + radius * channels, channels, weights, radius,
                                              values, trial->count);
    trial->kernels->blur_tiled->gaussian_last_pass(taps + radius, weights, radius, result,
                                                   trial->count);
}

static void float_widen(kernel_trial *trial)
{
    const uint8_t *pixels = trial_bytes(trial, trial->count);
    float *values = trial_output(trial, trial->count, sizeof(float));
    trial->kernels->blur_tiled->float_widen(pixels, values, trial->count);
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
    trial->kernels->blur_tiled->float_pass(rows, &filter, values, trial->count);
    trial->kernels->blur_tiled->float_last_pass(rows, &filter, result, trial->count);
}

const kernel_case blur_tiled_cases[] = {
    {"blur gaussian widen", gaussian_widen, 1},
    {"blur gaussian passes", gaussian_passes, 4},
    {"blur float widen", float_widen, 1},
    {"blur float passes", float_passes, 4},
    {0},
};
