#include "tests/kernels/harness.h"

/* The variant's lowest bit says whether the result replaces the first source. */
static void run(kernel_trial *trial, tsr_pointwise_kernel kernel, size_t sample_bytes,
                const void *constants)
{
    const int32_t most = sample_bytes == 2 ? UINT16_MAX : UINT8_MAX;
    void *a = trial_integers(trial, trial->count, sample_bytes, 0, most);
    const void *b = trial_integers(trial, trial->count, sample_bytes, 0, most);
    void *result = trial->variant % 2 ? a : trial_output(trial, trial->count, sample_bytes);
    kernel((const void *[]){a, b}, result, trial->count, constants);
}

static void combine(kernel_trial *trial)
{
    const tsr_formula formula = {(tsr_operator)(trial->variant / 4),
                                 (size_t)(1 + trial->variant / 2 % 2)};
    run(trial, trial->kernels->arithmetic->combine, formula.sample_bytes, &formula);
}

static void blend_u8(kernel_trial *trial)
{
    const int16_t *weights = trial_integers(trial, 2, sizeof(int16_t), -(1 << 14), 1 << 14);
    const tsr_byte_blend blend = {{weights[0], weights[1]},
                                  (int16_t)random_between(&trial->random, -4072, 4088)};
    run(trial, trial->kernels->arithmetic->blend_u8, 1, &blend);
}

static void blend_u16(kernel_trial *trial)
{
    const float *numbers = trial_floats(trial, 3, -4, 4);
    const tsr_deep_blend blend = {{numbers[0], numbers[1]}, numbers[2] * 16383};
    run(trial, trial->kernels->arithmetic->blend_u16, 2, &blend);
}

static void masked_copy(kernel_trial *trial)
{
    const size_t pixel_bytes = (size_t)trial->variant + 1;
    const uint8_t *from = trial_bytes(trial, trial->count * pixel_bytes);
    const uint8_t *mask = trial_integers(trial, trial->count, 1, 0, 2);
    uint8_t *to = trial_bytes(trial, trial->count * pixel_bytes);
    trial->kernels->arithmetic->masked_copy(from, mask, to, trial->count, pixel_bytes);
}

const kernel_case arithmetic_cases[] = {{"operators", combine, 4 * (TSR_OPERATOR_NOT + 1)},
                                        {"blend", blend_u8, 2},
                                        {"blend gray16", blend_u16, 2},
                                        {"masked copy", masked_copy, 4},
                                        {0}};
