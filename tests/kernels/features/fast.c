#include "tests/kernels/harness.h"

static void score(kernel_trial *trial)
{
    static const uint8_t thresholds[] = {0, 20, 150, 255};
    const size_t stride = trial->count + 2 * TSR_FAST_RADIUS;
    const uint8_t *pixels = trial_bytes(trial, (2 * TSR_FAST_RADIUS + 1) * stride);
    uint8_t *scores = trial_output(trial, trial->count, 1);
    trial->kernels->fast->score(pixels + TSR_FAST_RADIUS * (stride + 1), (ptrdiff_t)stride,
                                thresholds[trial->variant], scores, trial->count);
}

/* Scores lie around 128, to meet a signed comparison, and close together, to meet ties. */
static void peaks(kernel_trial *trial)
{
    const uint8_t *rows[3];
    for (int32_t i = 0; i < 3; i++)
        rows[i] = trial_integers(trial, trial->count + 2, 1, 124, i == 1 ? 132 : 129);
    uint16_t *columns = trial_output(trial, (trial->count + 1) / 2, sizeof(uint16_t));
    const size_t found =
        trial->kernels->fast->peaks(rows[0] + 1, rows[1] + 1, rows[2] + 1, columns, trial->count);
    trial_record(trial, &found, sizeof found);
}

const kernel_case fast_cases[] = {
    {"fast score", score, 4},
    {"fast peaks", peaks, 2},
    {0},
};
