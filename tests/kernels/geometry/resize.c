#include "tests/kernels/harness.h"

#include <string.h>

/* One to three taps, whose weights can reach the largest total. */
static tsr_resize_taps random_taps(kernel_trial *trial, size_t stride, float gain)
{
    const int32_t count = trial->variant % 3 + 1;
    const uint16_t *weights =
        trial_integers(trial, (size_t)count * stride, sizeof(uint16_t), 0, UINT16_MAX / count);
    return (tsr_resize_taps){weights, (size_t)count, stride, gain / UINT16_MAX};
}

static void mix_rows(kernel_trial *trial)
{
    const tsr_resize_taps taps = random_taps(trial, 5, 128);
    const uint8_t *rows = trial_bytes(trial, taps.count * trial->count);
    uint16_t *mixed = trial_output(trial, trial->count, sizeof(uint16_t));
    trial->kernels->resize->mix_rows(rows, (ptrdiff_t)trial->count, &taps, mixed, trial->count);
}

static void mix_columns(kernel_trial *trial)
{
    enum {
        LAST_FIRST = 40
    };
    const size_t channels = trial->variant < 3 ? 1 : 3;
    const tsr_resize_taps taps = random_taps(trial, trial->count, 1.0f / 128);
    const uint16_t *mixed = trial_integers(trial, LAST_FIRST + 1 + (taps.count - 1) * channels,
                                           sizeof(uint16_t), 0, 255 * 128);
    const uint32_t *firsts = trial_integers(trial, trial->count, sizeof(uint32_t), 0, LAST_FIRST);
    uint8_t *result = trial_output(trial, trial->count, 1);
    trial->kernels->resize->mix_columns(mixed, firsts, channels, &taps, result, trial->count);
}

static void mix_near_columns(kernel_trial *trial)
{
    const size_t channels = trial->variant < 3 ? 1 : 3;
    const tsr_resize_taps taps = random_taps(trial, trial->count, 1.0f / 128);
    const uint16_t *values =
        trial_integers(trial, 2 * trial->count + TSR_FAR_REACH / 2, sizeof(uint16_t), 0, 255 * 128);
    uint32_t *firsts = trial_output(trial, trial->count, sizeof *firsts);
    for (size_t x = 0; x < trial->count; x++)
        firsts[x] = (uint32_t)(x / channels * 7 / 4 * channels + x % channels);
    trial->kernels->resize->mix_near_columns(values + channels - 1, firsts, channels, &taps,
                                             trial_output(trial, trial->count, 1), trial->count);
}

static void interpolate(kernel_trial *trial)
{
    const size_t reach = trial->variant ? TSR_FAR_REACH : TSR_NEAR_REACH, count = trial->count % 5;
    tsr_lerp_group groups[4];
    const uint16_t *weights = trial_integers(trial, count * TSR_LERP_LANES, 2, 1, UINT16_MAX);
    const uint8_t *offsets =
        trial_integers(trial, 2 * count * TSR_LERP_LANES, 1, 0, (int32_t)reach - 1);
    for (size_t i = 0; i < count; i++) {
        memcpy(groups[i].weights, weights + i * TSR_LERP_LANES, sizeof groups[i].weights);
        memcpy(groups[i].offsets, offsets + 2 * i * TSR_LERP_LANES, sizeof groups[i].offsets);
        groups[i].source = (uint32_t)random_between(&trial->random, 0, 3);
        groups[i].destination = (uint32_t)(i * TSR_LERP_LANES);
    }
    tsr_lerp_row rows[2];
    for (tsr_lerp_row *row = rows; row < rows + 2; row++) {
        row->taps[0] = trial_bytes(trial, 3 + reach);
        row->taps[1] = trial_bytes(trial, 3 + reach);
        row->weight = (uint8_t)random_between(&trial->random, 1, UINT8_MAX);
        row->result = trial_output(trial, count, TSR_LERP_LANES);
    }
    trial->kernels->resize->interpolate(rows, groups, count, reach);
}

static void halve(kernel_trial *trial)
{
    const uint8_t *upper = trial_bytes(trial, 2 * trial->count);
    const uint8_t *lower = trial_bytes(trial, 2 * trial->count);
    trial->kernels->resize->halve(upper, lower, trial_output(trial, trial->count, 1), trial->count);
}

static void sum_deep_rows(kernel_trial *trial)
{
    const tsr_resize_taps taps = random_taps(trial, 5, 1);
    const uint16_t *rows =
        trial_integers(trial, taps.count * trial->count, sizeof *rows, 0, UINT16_MAX);
    uint32_t *sums = trial_output(trial, trial->count, sizeof *sums);
    trial->kernels->resize->sum_deep_rows(rows, (ptrdiff_t)trial->count, &taps, sums, trial->count);
}

static void pick(kernel_trial *trial)
{
    const size_t bytes = trial->count * TSR_PICK_BYTES;
    const uint8_t *row = trial_bytes(trial, 9 + TSR_NEAR_REACH);
    const uint32_t *starts = trial_integers(trial, trial->count, sizeof *starts, 0, 9);
    const uint8_t *offsets = trial_integers(trial, bytes, 1, 0, TSR_NEAR_REACH - 1);
    trial->kernels->resize->pick(row, starts, offsets, trial_output(trial, bytes, 1), trial->count);
}

const kernel_case resize_cases[] = {
    {"resize mix_rows", mix_rows, 3},
    {"resize mix_columns", mix_columns, 6},
    {"resize mix_near_columns", mix_near_columns, 6},
    {"resize interpolate", interpolate, 2},
    {"resize halve", halve, 1},
    {"resize sum_deep_rows", sum_deep_rows, 3},
    {"resize pick", pick, 1},
    {0},
};
