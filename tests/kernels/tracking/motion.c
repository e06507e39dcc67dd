#include "tests/kernels/harness.h"

static int16_t any_factor(kernel_trial *trial, int32_t least)
{
    const int32_t factor = random_between(&trial->random, least, INT16_MAX);
    return (int16_t)(factor / (1 << random_between(&trial->random, 0, 6)));
}

static tsr_motion_rules any_rules(kernel_trial *trial)
{
    tsr_motion_rules rules = {0};
    rules.gain = any_factor(trial, -INT16_MAX);
    rules.offset = any_factor(trial, INT16_MIN);
    int16_t *const factors[] = {&rules.noise_factor, &rules.level_factor, &rules.background_rate,
                                &rules.noise_rate, &rules.flicker_rate};
    for (size_t i = 0; i < COUNT_OF(factors); i++)
        *factors[i] = any_factor(trial, 0);
    rules.least = (uint8_t)(any_factor(trial, 0) >> 7);
    rules.still = (uint8_t)random_bits(&trial->random);
    rules.shake = trial->variant % 2 ? (uint8_t)random_bits(&trial->random) : 0;
    rules.hold = trial->variant % 2 ? UINT16_MAX : 15;
    return rules;
}

static tsr_motion_row any_row(kernel_trial *trial)
{
    const size_t count = trial->count;
    tsr_motion_row row = {.frame = trial_bytes(trial, count)};
    row.background = trial_integers(trial, count, 2, 0, TSR_MOTION_WHITE);
    row.noise = trial_integers(trial, count, 2, 0, TSR_MOTION_WHITE);
    row.stay = trial_integers(trial, count, 2, 0, trial->variant % 2 ? UINT16_MAX : 20);
    row.previous = trial_bytes(trial, count);
    for (size_t i = 0; i < 3; i++) {
        row.levels[i] = trial_bytes(trial, count + 2) + 1;
        row.votes[i] =
            (uint8_t *)trial_integers(trial, count + 2, 1, 0, 1 + trial->variant / 2) + 1;
    }
    row.foreground = trial_output(trial, count, 1);
    return row;
}

static void relight(kernel_trial *trial)
{
    const tsr_motion_rules rules = any_rules(trial);
    const tsr_motion_row row = any_row(trial);
    trial->kernels->motion->relight(&row, &rules, trial->count);
}

static void vote(kernel_trial *trial)
{
    const tsr_motion_rules rules = any_rules(trial);
    const tsr_motion_row row = any_row(trial);
    trial->kernels->motion->vote(&row, &rules, trial->count);
}

static void learn(kernel_trial *trial)
{
    const tsr_motion_rules rules = any_rules(trial);
    const tsr_motion_row row = any_row(trial);
    const bool has_foreground = trial->kernels->motion->learn(&row, &rules, trial->count);
    trial_record(trial, &has_foreground, sizeof has_foreground);
}

const kernel_case motion_cases[] = {
    {"motion relight", relight, 1}, {"motion vote", vote, 2}, {"motion learn", learn, 4}, {0}};
