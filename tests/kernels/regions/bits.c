#include "tests/kernels/harness.h"

static size_t words_for(size_t count)
{
    return (count + TSR_WORD_BITS - 1) / TSR_WORD_BITS;
}

static void pack(kernel_trial *trial)
{
    const int32_t most = trial->variant ? 255 : 2;
    const uint8_t *pixels = trial_integers(trial, trial->count, 1, 0, most);
    const uint8_t *mask = trial_integers(trial, trial->count, 1, 0, most);
    uint64_t *bits = trial_output(trial, words_for(trial->count), sizeof *bits);
    trial->kernels->bits->pack(pixels, mask, bits, trial->count);
}

static void unpack(kernel_trial *trial)
{
    uint64_t *bits = trial_output(trial, words_for(trial->count), sizeof *bits);
    for (size_t i = 0; i < 2 * words_for(trial->count); i++)
        bits[i / 2] = bits[i / 2] << 32 | random_bits(&trial->random);
    trial->kernels->bits->unpack(bits, trial_output(trial, trial->count, 1), trial->count);
}

const kernel_case bits_cases[] = {
    {"bits pack", pack, 2},
    {"bits unpack", unpack, 1},
    {0},
};
