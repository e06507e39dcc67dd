#include "tests/kernels/harness.h"

static void sample(kernel_trial *trial)
{
    static const int32_t fractions[][2] = {{0, 127}, {127, 0}, {64, 1}, {37, 90}};
    const size_t height = (size_t)trial->variant + 1;
    const size_t stride = trial->count + 1;
    const uint8_t *pixels = trial_bytes(trial, (height + 1) * stride);
    int16_t *patch = trial_output(trial, height * trial->count, sizeof *patch);
    trial->kernels->flow->sample(pixels, (ptrdiff_t)stride, fractions[trial->variant][0],
                                 fractions[trial->variant][1], patch, height, trial->count);
}

static void gradients(kernel_trial *trial)
{
    const size_t pitch = 24;
    const int16_t *patch =
        trial_integers(trial, trial->count + 2 * (pitch + 1), sizeof *patch, 0, TSR_PATCH_MAX);
    int16_t *dx = trial_output(trial, trial->count, sizeof *dx);
    int16_t *dy = trial_output(trial, trial->count, sizeof *dy);
    trial->kernels->flow->gradients(patch + pitch + 1, (ptrdiff_t)pitch, dx, dy, trial->count);
}

/* The second variant has only the largest products, in more than a lane can hold. */
static void correlate(kernel_trial *trial)
{
    const size_t count = trial->variant ? 3 * trial->count : trial->count;
    const int16_t *arrays[4];
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        arrays[i] = trial_integers(trial, count, sizeof(int16_t),
                                   trial->variant ? TSR_PATCH_MAX : -TSR_PATCH_MAX, TSR_PATCH_MAX);
    const int16_t *mask = trial_integers(trial, count, sizeof *mask, -1, trial->variant ? -1 : 0);
    const tsr_flow_template with = {arrays[1], arrays[2], arrays[3], mask};
    const tsr_flow_sums sums = trial->kernels->flow->correlate(arrays[0], &with, count);
    trial_record(trial, &sums, sizeof sums);
}

const kernel_case flow_cases[] = {
    {"flow sample", sample, 4},
    {"flow gradients", gradients, 1},
    {"flow correlate", correlate, 2},
    {0},
};
