#include "tests/kernels/harness.h"

#include <string.h>

enum {
    MOST_SOBEL_3 = 1020
};

/* The totals' order is each kernel's own, so they are judged by the scores of the rows that follow,
 * and then cleared. Variants are the three blocks with Harris, then with Shi-Tomasi. */
static void score(kernel_trial *trial)
{
    const size_t index = (size_t)trial->variant % 3;
    const size_t block = 3 + 2 * index;
    const size_t columns = trial->count + block - 1;
    const size_t total_count = tsr_totals_in_row(trial->count);
    const tsr_score_formula formula = {trial->variant >= 3, 0.04f, 3e-7f};
    /* Totals count only by their differences, so they may start where they soon wrap. */
    uint32_t *totals[2];
    for (size_t i = 0; i < 2; i++) {
        totals[i] = trial_output(trial, total_count, sizeof(uint32_t));
        for (size_t j = 0; j < total_count; j++)
            totals[i][j] = trial->variant % 2 ? INT32_MAX : UINT32_MAX;
    }
    for (size_t y = 0; y < 3; y++) {
        const int16_t *dx = trial_integers(trial, columns, 2, -MOST_SOBEL_3, MOST_SOBEL_3);
        const int16_t *dy = trial_integers(trial, columns, 2, -MOST_SOBEL_3, MOST_SOBEL_3);
        const tsr_exact_row row = {dx, dy, totals[y % 2], totals[(y + 1) % 2]};
        float *scores = trial_output(trial, trial->count, sizeof(float));
        trial->kernels->harris->score[index](&row, &formula, scores, trial->count);
    }
    for (size_t i = 0; i < 2; i++)
        memset(totals[i], 0, total_count * sizeof(uint32_t));
}

static void drop_weak(kernel_trial *trial)
{
    float *scores = trial_floats(trial, trial->count, -1, 1);
    const float threshold = trial->count ? scores[trial->count / 2] : 0;
    trial->kernels->harris->drop_weak(scores, threshold, trial->count);
}

const kernel_case harris_cases[] = {
    {"harris score", score, 6},
    {"harris drop_weak", drop_weak, 1},
    {0},
};
