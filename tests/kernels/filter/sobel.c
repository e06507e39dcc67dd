#include "tests/kernels/harness.h"

static void both_3(kernel_trial *trial)
{
    const uint8_t *rows[3];
    for (int32_t i = 0; i < 3; i++)
        rows[i] = trial_bytes(trial, trial->count + 2);
    int16_t *dx = trial_output(trial, trial->count, sizeof(int16_t));
    int16_t *dy = trial_output(trial, trial->count, sizeof(int16_t));
    trial->kernels->sobel->both_3(rows, dx, dy, trial->count);
}

static void vertical(kernel_trial *trial)
{
    const uint8_t *rows[TSR_MAX_GRADIENT];
    for (int32_t i = 0; i < 5 + 2 * trial->variant; i++)
        rows[i] = trial_bytes(trial, trial->count);
    int16_t *smoothed = trial_output(trial, trial->count, sizeof(int16_t));
    int16_t *derived = trial_output(trial, trial->count, sizeof(int16_t));
    trial->kernels->sobel->vertical[trial->variant](rows, smoothed, derived, trial->count);
}

static void horizontal(kernel_trial *trial)
{
    static const int32_t most_smoothed[] = {16 * 255, 64 * 255};
    static const int32_t most_derived[] = {3 * 255, 10 * 255};
    const int32_t variant = trial->variant;
    const size_t radius = (size_t)variant + 2;
    const size_t padded = trial->count + 2 * radius;
    const size_t result_bytes = variant == 1 ? sizeof(int32_t) : sizeof(int16_t);

    const int16_t *smoothed =
        trial_integers(trial, padded, sizeof(int16_t), 0, most_smoothed[variant]);
    const int16_t *derived = trial_integers(trial, padded, sizeof(int16_t), -most_derived[variant],
                                            most_derived[variant]);
    void *dx = trial_output(trial, trial->count, result_bytes);
    void *dy = trial_output(trial, trial->count, result_bytes);
    trial->kernels->sobel->horizontal[variant](smoothed + radius, derived + radius, dx, dy,
                                               trial->count);
}

const kernel_case sobel_cases[] = {
    {"sobel both_3", both_3, 1},
    {"sobel vertical", vertical, 2},
    {"sobel horizontal", horizontal, 2},
    {0},
};
