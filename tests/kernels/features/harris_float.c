#include "tests/kernels/harness.h"

/* Variants are the three blocks with 16-bit gradients, then with 32-bit ones. */
static void sum_columns(kernel_trial *trial)
{
    const tsr_harris_float_kernels *kernels = trial->kernels->harris_float;
    const int32_t index = trial->variant % 3;
    const bool is_s32 = trial->variant >= 3;
    const void *rows[TSR_MAX_BLOCK + 1];
    for (int32_t i = 0; i < 4 + 2 * index; i++)
        rows[i] = is_s32 ? trial_integers(trial, 2 * trial->count, 4, INT32_MIN, INT32_MAX)
                         : trial_integers(trial, 2 * trial->count, 2, INT16_MIN, INT16_MAX);
    float *columns = trial_output(trial, 6 * trial->count, sizeof(float));
    (is_s32 ? kernels->sum_s32 : kernels->sum_s16)[index](rows, columns, trial->count,
                                                          trial->count);
}

/* Variants are the three blocks with Harris, then with Shi-Tomasi. */
static void score(kernel_trial *trial)
{
    const int32_t index = trial->variant % 3;
    const size_t plane = trial->count + 2 * ((size_t)index + 1);
    const tsr_score_formula formula = {trial->variant >= 3, 0.04f, 3e-7f};
    const float *columns = trial_floats(trial, 3 * plane, -5e14f, 5e14f);
    float *scores = trial_output(trial, trial->count, sizeof(float));
    trial->kernels->harris_float->score[index](columns, plane, &formula, scores, trial->count);
}

const kernel_case harris_float_cases[] = {
    {"harris_float sum_s16 and sum_s32", sum_columns, 6},
    {"harris_float score", score, 6},
    {0},
};
