#include "tests/kernels/harness.h"

static void count_directions(kernel_trial *trial)
{
    const size_t length = trial->count + TSR_CIRCLE_SPANS;
    uint16_t *upper = trial_integers(trial, length, 2, 0, UINT16_MAX);
    uint16_t *lower = trial_integers(trial, length, 2, 0, UINT16_MAX);
    for (size_t i = 0; i < length; i++) { /* or nearly every square would have all bits */
        upper[i] &= (uint16_t)random_bits(&trial->random);
        lower[i] &= upper[i] >> 1;
    }
    trial->kernels->circles->count_directions(upper, lower, (uint8_t)(8 * trial->variant),
                                              trial_output(trial, trial->count, 1), trial->count);
}

const kernel_case circles_cases[] = {{"count directions", count_directions, 2}, {0}};
