#include "tests/kernels/harness.h"

static void extremes(kernel_trial *trial)
{
    const uint8_t *rows[TSR_TAG_TILE];
    for (size_t i = 0; i < TSR_TAG_TILE; i++)
        rows[i] = trial_bytes(trial, trial->count * TSR_TAG_TILE);
    uint8_t *lows = trial_output(trial, trial->count, 1);
    uint8_t *highs = trial_output(trial, trial->count, 1);
    trial->kernels->tags->extremes(rows, lows, highs, trial->count);
}

/* Some variants keep the levels close, so that the least contrast decides. */
static void thresholds(kernel_trial *trial)
{
    static const uint8_t shares[] = {128, 56, 255, 166};
    const int32_t reach = trial->variant % 2 ? 8 : 127;
    const uint8_t *lows[3], *highs[3];
    for (size_t i = 0; i < 3; i++) {
        lows[i] = trial_integers(trial, trial->count + 2, 1, 127 - reach, 127);
        highs[i] = trial_integers(trial, trial->count + 2, 1, 128, 128 + reach);
    }
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->tags->thresholds(lows, highs, shares[trial->variant], 16, result, trial->count);
}

static void pack_dark(kernel_trial *trial)
{
    const int32_t low = trial->variant ? 126 : 0, high = trial->variant ? 129 : 255;
    const size_t tiles = (trial->count + TSR_TAG_TILE - 1) / TSR_TAG_TILE;
    const uint8_t *pixels = trial_integers(trial, trial->count, 1, low, high);
    const uint8_t *limits = trial_integers(trial, tiles, 1, low, high);
    uint32_t *bits = trial_output(trial, (trial->count + 31) / 32, sizeof *bits);
    trial->kernels->tags->pack_dark(pixels, limits, bits, trial->count);
}

/* Random codes are within 8 bits of a word once in 300, and within 10 once in 40. */
static void find_code(kernel_trial *trial)
{
    const uint32_t *codes = (const void *)trial_integers(trial, 2 * trial->count, 2, 0, UINT16_MAX);
    const size_t index = trial->kernels->tags->find_code(
        codes, random_bits(&trial->random), (uint8_t)(8 + trial->variant), trial->count);
    trial_record(trial, &index, sizeof index);
}

static void add_products(kernel_trial *trial)
{
    const size_t count = trial->count % 20, terms = TSR_TAG_TERMS + 1;
    const void *samples = trial_floats(trial, count * terms, -255, 255);
    void *system = trial_floats(trial, terms * TSR_TAG_TERMS, -1e4f, 1e4f);
    trial->kernels->tags->add_products(samples, system, count);
}

const kernel_case tags_cases[] = {
    {"tags extremes", extremes, 1},         {"tags thresholds", thresholds, 4},
    {"tags pack dark", pack_dark, 2},       {"tags find code", find_code, 3},
    {"tags add products", add_products, 1}, {0},
};
