#include "tests/kernels/harness.h"

static size_t magnitude_bytes(const kernel_trial *trial)
{
    return trial->variant == TSR_MAGNITUDE_L2 ? sizeof(int32_t) : sizeof(int16_t);
}

static const int16_t *gradients(kernel_trial *trial, size_t count)
{
    return trial_integers(trial, count, sizeof(int16_t), -1020, 1020);
}

static void magnitude(kernel_trial *trial)
{
    const int16_t *dx = gradients(trial, trial->count);
    const int16_t *dy = gradients(trial, trial->count);
    void *magnitudes = trial_output(trial, trial->count, magnitude_bytes(trial));
    trial->kernels->canny->magnitude[trial->variant](dx, dy, magnitudes, trial->count);
}

/* Magnitudes lie close together, so that many are equal. */
static void find_ridges(kernel_trial *trial)
{
    const size_t words = trial->count % 4;
    const size_t count = words * TSR_WORD_BITS;
    const size_t bytes = magnitude_bytes(trial);
    const int32_t least = random_between(&trial->random, 0, trial->variant ? 2000000 : 2000);
    const uint8_t *rows[3];
    for (size_t i = 0; i < 3; i++)
        rows[i] = trial_integers(trial, count + 2, bytes, least, least + 6);
    tsr_ridge_input input = {
        .above = rows[0] + bytes, .middle = rows[1] + bytes, .below = rows[2] + bytes};
    input.dx = gradients(trial, count);
    input.dy = gradients(trial, count);
    input.low = least + random_between(&trial->random, 0, 6);
    input.high = input.low + random_between(&trial->random, 0, 3);
    uint64_t *weak = trial_output(trial, words, sizeof *weak);
    uint64_t *strong = trial_output(trial, words, sizeof *strong);
    trial->kernels->canny->find_ridges[trial->variant](&input, weak, strong, words);
}

const kernel_case canny_cases[] = {
    {"canny magnitude", magnitude, 2},
    {"canny find_ridges", find_ridges, 2},
    {0},
};
