#include "tests/kernels/harness.h"

static void look_up(kernel_trial *trial)
{
    uint8_t *pixels = trial_bytes(trial, trial->count);
    const uint8_t *table = trial_bytes(trial, TSR_LEVELS);
    uint8_t *result = trial->variant ? pixels : trial_output(trial, trial->count, 1);
    trial->kernels->equalize->look_up(pixels, table, result, trial->count);
}

static void look_up_block(kernel_trial *trial)
{
    const size_t stride = trial->count + 3, bytes = stride + trial->count;
    const uint8_t *pixels = trial_bytes(trial, bytes), *tables[4];
    for (size_t i = 0; i < 4; i++)
        tables[i] = trial_bytes(trial, TSR_LEVELS);
    uint8_t *result = trial_output(trial, 2 * 4, trial->count);
    trial->kernels->equalize->look_up_block(pixels, (ptrdiff_t)stride, tables, result,
                                            (ptrdiff_t)trial->count, trial->count, 2);
}

static void blend(kernel_trial *trial)
{
    const uint8_t *corners[4];
    for (size_t i = 0; i < 4; i++)
        corners[i] = trial_bytes(trial, trial->count);
    const int16_t *shares = trial_integers(trial, trial->count + 1, sizeof(int16_t), 0, INT16_MAX);
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->equalize->blend(corners, shares + 1, shares[0], result, trial->count);
}

const kernel_case equalize_cases[] = {
    {"equalize look_up", look_up, 2},
    {"equalize look_up_block", look_up_block, 1},
    {"equalize blend", blend, 1},
    {0},
};
