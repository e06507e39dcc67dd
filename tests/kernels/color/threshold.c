#include "tests/kernels/harness.h"

/* Narrow ranges of levels, so that many pixels meet their threshold exactly. */
static void fixed(kernel_trial *trial)
{
    const bool is_deep = trial->variant & 2;
    const bool is_in_place = trial->variant & 4;
    const int32_t most = is_deep ? UINT16_MAX : UINT8_MAX;
    const int32_t *level = trial_integers(trial, 1, sizeof *level, 0, most);
    const tsr_threshold_rule rule = {*level, trial->variant & 1};
    const bool is_narrow = trial->count % 2 && *level > 0 && *level < most;
    void *pixels = trial_integers(trial, trial->count, is_deep ? 2 : 1, is_narrow ? *level - 1 : 0,
                                  is_narrow ? *level + 1 : most);
    void *result = is_in_place ? pixels : trial_output(trial, trial->count, 1);
    const tsr_threshold_kernels *kernels = trial->kernels->threshold;
    (is_deep ? kernels->u16 : kernels->u8)((const void *[]){pixels}, result, trial->count, &rule);
}

static void above_means(kernel_trial *trial)
{
    const int32_t most = trial->variant & 2 ? 3 : UINT8_MAX;
    const int32_t *offset = trial_integers(trial, 1, sizeof *offset, -most, most);
    const uint8_t *pixels = trial_integers(trial, trial->count, 1, 0, most);
    uint8_t *means = trial_integers(trial, trial->count, 1, 0, most);
    trial->kernels->threshold->above_means(pixels, means, trial->count,
                                           &(tsr_threshold_rule){*offset, trial->variant & 1});
}

static void slide_deep(kernel_trial *trial)
{
    const size_t count = trial->count - trial->count % TSR_DEEP_SLIDE_STEP;
    const uint16_t *entering = trial_integers(trial, count, 2, 0, UINT16_MAX);
    const uint16_t *leaving = trial_integers(trial, count, 2, 0, UINT16_MAX);
    uint32_t *prefix = trial_integers(trial, count, sizeof *prefix, -100000, 100000);
    trial->kernels->threshold->slide_deep(entering, leaving, prefix, count);
}

static void above_deep_means(kernel_trial *trial)
{
    const int32_t most = trial->variant & 2 ? 3 : UINT16_MAX;
    const uint32_t side = trial->variant & 2 ? 3 : 101;
    const int32_t *offset = trial_integers(trial, 1, sizeof *offset, -most, most);
    const uint16_t *pixels = trial_integers(trial, trial->count, 2, 0, most);
    const uint32_t *prefix = trial_integers(trial, trial->count + side, sizeof *prefix, 0,
                                            most * (int32_t)(side * side));
    trial->kernels->threshold->above_deep_means(pixels, prefix, side,
                                                trial_output(trial, trial->count, 1), trial->count,
                                                &(tsr_threshold_rule){*offset, trial->variant & 1});
}

const kernel_case threshold_cases[] = {{"fixed threshold", fixed, 6},
                                       {"above the means", above_means, 4},
                                       {"slide deep sums", slide_deep, 1},
                                       {"above deep means", above_deep_means, 4},
                                       {0}};
