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

/* One to three rows, and then two whose weights have no low bits. */
static void mix_three_rows(kernel_trial *trial)
{
    const int32_t whole = 1 << TSR_AREA_ROW_BITS,
                  count = trial->variant < 3 ? trial->variant + 1 : 2;
    uint16_t weights[3] = {(uint16_t)whole};
    for (int32_t t = 1; t < count; t++) {
        const int32_t weight = trial->variant < 3 ? random_between(&trial->random, 1, whole / 2)
                                                  : 128 * random_between(&trial->random, 1, 127);
        weights[t] = (uint16_t)weight;
        weights[0] = (uint16_t)(weights[0] - weight);
    }
    const uint8_t *rows = trial_bytes(trial, (size_t)count * trial->count);
    uint16_t *mixed = trial_output(trial, trial->count, sizeof *mixed);
    trial->kernels->resize->mix_three_rows(rows, (ptrdiff_t)trial->count, weights, mixed,
                                           trial->count);
}

static void mix_three_columns(kernel_trial *trial)
{
    const size_t reach = trial->variant % 2 ? TSR_FAR_REACH : TSR_NEAR_REACH;
    const size_t channels = (size_t)trial->variant / 2 + 1, count = trial->count % 5;
    tsr_area_group groups[4];
    for (size_t i = 0; i < count; i++) {
        tsr_area_group *group = &groups[i];
        group->destination = (uint32_t)(i * TSR_LERP_LANES);
        for (size_t lane = 0; lane < TSR_LERP_LANES; lane++) {
            const int32_t offset = 2 * random_between(&trial->random, 0, (int32_t)reach / 2 - 1);
            group->sources[lane / 8] = (uint32_t)random_between(&trial->random, 0, 3);
            group->offsets[lane][0] = (uint8_t)offset;
            group->offsets[lane][1] = (uint8_t)(offset + 1);
            for (int32_t t = 0, left = INT16_MAX; t < 3; left -= group->weights[t++][lane])
                group->weights[t][lane] = (int16_t)random_between(&trial->random, 0, left);
        }
    }
    const uint16_t *mixed =
        trial_integers(trial, 3 + 2 * channels + reach / 2, sizeof *mixed, 0, 255 * TSR_MIXED_UNIT);
    trial->kernels->resize->mix_three_columns(mixed, channels, groups, count, reach,
                                              trial_output(trial, count, TSR_LERP_LANES));
}

static void halve_columns(kernel_trial *trial)
{
    const size_t count = trial->count % 5;
    tsr_area_group groups[4] = {0};
    for (size_t i = 0; i < count; i++) {
        groups[i].destination = (uint32_t)(i * TSR_LERP_LANES);
        for (size_t lane = 0; lane < TSR_LERP_LANES; lane++)
            for (int32_t t = 0, left = INT16_MAX; t < 3; left -= groups[i].weights[t++][lane])
                groups[i].weights[t][lane] = (int16_t)random_between(&trial->random, 0, left);
    }
    const uint16_t *mixed = trial_integers(trial, 2 * count * TSR_LERP_LANES + 8, sizeof *mixed, 0,
                                           255 * TSR_MIXED_UNIT);
    trial->kernels->resize->halve_columns(mixed, groups, count,
                                          trial_output(trial, count, TSR_LERP_LANES));
}

static void interpolate(kernel_trial *trial)
{
    const size_t reach = trial->variant ? TSR_FAR_REACH : TSR_NEAR_REACH, count = trial->count % 5;
    tsr_lerp_group groups[4];
    const uint16_t *weights = trial_integers(trial, count * TSR_LERP_LANES, 2, 1, UINT16_MAX);
    const uint8_t *offsets =
        trial_integers(trial, 2 * count * TSR_LERP_LANES, 1, 0, (int32_t)reach - 1);
    for (size_t i = 0; i < count; i++) {
        for (size_t lane = 0; lane < TSR_LERP_LANES; lane++) {
            groups[i].weights[1][lane] = weights[i * TSR_LERP_LANES + lane];
            groups[i].weights[0][lane] = (uint16_t)-groups[i].weights[1][lane];
        }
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

/* Small totals make many ties, and the last two are at and past the limit of the vectors. */
static void mix_deep_columns(kernel_trial *trial)
{
    static const tsr_deep_totals cases[] = {
        {2, 2}, {3, 1}, {768, 576}, {32767, 32767}, {65535, 65535}};
    const tsr_deep_totals totals = cases[trial->variant];
    const size_t count = trial->count;
    uint32_t *sums = trial_output(trial, 10, sizeof *sums);
    for (size_t i = 0; i < 10; i++)
        sums[i] = i < 2 ? 65535u * (uint32_t)totals.down
                        : random_bits(&trial->random) % (65535u * (uint32_t)totals.down);
    uint16_t *weights = trial_output(trial, 2 * count, sizeof *weights);
    for (size_t x = 0; x < count; x++) {
        weights[x] = (uint16_t)random_between(&trial->random, 0, totals.across);
        weights[count + x] = (uint16_t)(totals.across - weights[x]);
    }
    const uint32_t *firsts = trial_integers(trial, count, sizeof *firsts, 0, 8);
    trial->kernels->resize->mix_deep_columns(sums, firsts, &(tsr_resize_taps){weights, 2, count, 1},
                                             totals, trial_output(trial, count, sizeof(uint16_t)),
                                             count);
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
    {"resize mix_three_rows", mix_three_rows, 4},
    {"resize mix_three_columns", mix_three_columns, 8},
    {"resize halve_columns", halve_columns, 1},
    {"resize interpolate", interpolate, 2},
    {"resize halve", halve, 1},
    {"resize sum_deep_rows", sum_deep_rows, 3},
    {"resize mix_deep_columns", mix_deep_columns, 5},
    {"resize pick", pick, 1},
    {0},
};
