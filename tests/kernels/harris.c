#include "tests/kernels/harness.h"

enum {
    MOST_SOBEL_3 = 1020,
    MOST_EXACT_COLUMN = TSR_MAX_BLOCK * MOST_SOBEL_3 * MOST_SOBEL_3
};

static tsr_gradient_row random_row(kernel_trial *trial, size_t count, size_t item_bytes,
                                   int32_t low, int32_t high)
{
    const void *dx = trial_integers(trial, count, item_bytes, low, high);
    return (tsr_gradient_row){dx, trial_integers(trial, count, item_bytes, low, high)};
}

static void slide_exact(kernel_trial *trial)
{
    const size_t count = trial->count;
    const tsr_gradient_row entering = random_row(trial, 2 * count, 2, -MOST_SOBEL_3, MOST_SOBEL_3);
    const tsr_gradient_row leaving = random_row(trial, 2 * count, 2, -MOST_SOBEL_3, MOST_SOBEL_3);
    int32_t *columns = trial_integers(trial, 6 * count, 4, -MOST_EXACT_COLUMN, MOST_EXACT_COLUMN);
    trial->kernels->harris->slide_exact(entering, leaving, columns, count, count);
}

/* Variants are the three blocks with Harris, then with Shi-Tomasi. */
static tsr_score_formula formula_of(const kernel_trial *trial)
{
    return (tsr_score_formula){trial->variant >= 3, 0.04f, 3e-7f};
}

static void score_exact(kernel_trial *trial)
{
    const int32_t index = trial->variant % 3;
    const size_t column_count = trial->count + 2 * ((size_t)index + 1);
    const size_t plane = (column_count + 1) / 2;
    const tsr_score_formula formula = formula_of(trial);
    const int32_t *columns = trial_integers(trial, 5 * plane + column_count / 2, 4,
                                            -MOST_EXACT_COLUMN, MOST_EXACT_COLUMN);
    float *scores = trial_output(trial, trial->count, sizeof(float));
    trial->kernels->harris->score_exact[index](columns, plane, &formula, scores, trial->count);
}

static void sum_floats(kernel_trial *trial)
{
    const tsr_harris_kernels *kernels = trial->kernels->harris;
    const int32_t block = 3 + 2 * (trial->variant % 3);
    const bool is_s32 = trial->variant >= 3;
    tsr_gradient_row rows[TSR_MAX_BLOCK];
    for (int32_t i = 0; i < block; i++)
        rows[i] = is_s32 ? random_row(trial, trial->count, 4, INT32_MIN, INT32_MAX)
                         : random_row(trial, trial->count, 2, INT16_MIN, INT16_MAX);
    float *columns = trial_output(trial, 3 * trial->count, sizeof(float));
    (is_s32 ? kernels->sum_s32 : kernels->sum_s16)(rows, block, columns, trial->count,
                                                   trial->count);
}

static void score_float(kernel_trial *trial)
{
    const int32_t index = trial->variant % 3;
    const size_t plane = trial->count + 2 * ((size_t)index + 1);
    const tsr_score_formula formula = formula_of(trial);
    const float *columns = trial_floats(trial, 3 * plane, -5e14f, 5e14f);
    float *scores = trial_output(trial, trial->count, sizeof(float));
    trial->kernels->harris->score_float[index](columns, plane, &formula, scores, trial->count);
}

static void drop_weak(kernel_trial *trial)
{
    float *scores = trial_floats(trial, trial->count, -1, 1);
    const float threshold = trial->count ? scores[trial->count / 2] : 0;
    trial->kernels->harris->drop_weak(scores, threshold, trial->count);
}

const kernel_case harris_cases[] = {
    {"harris slide_exact", slide_exact, 1},
    {"harris score_exact", score_exact, 6},
    {"harris sum_s16 and sum_s32", sum_floats, 6},
    {"harris score_float", score_float, 6},
    {"harris drop_weak", drop_weak, 1},
    {0},
};
