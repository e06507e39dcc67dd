#include "tests/kernels/harness.h"

/* Short and long spans, with black on either side of the base. */
static void stretch(kernel_trial *trial)
{
    const int32_t bits = 2 + 2 * trial->variant, span = 1 << bits;
    tsr_fixed_stretch line = {.limit = (uint16_t)(span - 1), .shift = 30 - bits, .gain = 255 << 22};
    line.base = (uint16_t)random_between(&trial->random, 0, 65536 - span);
    line.offset = random_between(&trial->random, -(1 << 28), 1 << 28);
    const uint16_t *values =
        trial_integers(trial, trial->count, sizeof *values, tsr_max(line.base - span, 0),
                       tsr_min(line.base + 2 * span, UINT16_MAX));
    trial->kernels->stretch->stretch(&line, values, trial_output(trial, trial->count, 1),
                                     trial->count);
}

static void find_outside(kernel_trial *trial)
{
    static const uint16_t strays[] = {0, 1, 999, 50001, UINT16_MAX};
    const uint16_t low = trial->variant < 4 ? 1000 : (uint16_t)(trial->variant / 2 % 2);
    uint16_t *values = trial_integers(trial, trial->count, sizeof *values, low, 50000);
    for (size_t i = 0; i < 2 && trial->count > 0; i++) {
        const uint16_t stray = strays[random_bits(&trial->random) % COUNT_OF(strays)];
        values[random_bits(&trial->random) % trial->count] = stray;
    }
    const size_t found =
        trial->kernels->stretch->find_outside(values, low, 50000, trial->variant % 2, trial->count);
    trial_record(trial, &found, sizeof found);
}

const kernel_case stretch_cases[] = {
    {"stretch", stretch, 8},
    {"stretch find_outside", find_outside, 8},
    {0},
};
