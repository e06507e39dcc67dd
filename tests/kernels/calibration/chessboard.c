#include "tests/kernels/harness.h"

static void smooth(kernel_trial *trial)
{
    const size_t stride = trial->count + 2;
    const uint8_t *pixels = trial_bytes(trial, 3 * stride);
    trial->kernels->chessboard->smooth(pixels + stride + 1, (ptrdiff_t)stride,
                                       trial_output(trial, trial->count, 1), trial->count);
}

/* Noise has few saddles, so the second variant has bright rows above and below a darker band. */
static void score(kernel_trial *trial)
{
    static const int32_t lows[] = {200, 200, 0, 60, 0, 200, 200};
    static const int32_t highs[] = {255, 255, 40, 160, 40, 255, 255};
    const uint8_t *rows[2 * TSR_SADDLE_RADIUS + 1];
    for (size_t i = 0; i <= 2 * TSR_SADDLE_RADIUS; i++) {
        const uint8_t *row =
            trial_integers(trial, trial->count + 2 * TSR_SADDLE_RADIUS, 1,
                           trial->variant ? lows[i] : 0, trial->variant ? highs[i] : UINT8_MAX);
        rows[i] = row + TSR_SADDLE_RADIUS;
    }
    trial->kernels->chessboard->score(rows, trial_output(trial, trial->count, 1), trial->count);
}

/* Scores lie around 128, to meet a signed comparison, and close together, to meet ties. */
static void peaks(kernel_trial *trial)
{
    const uint8_t *rows[3];
    for (int32_t i = 0; i < 3; i++)
        rows[i] = trial_integers(trial, trial->count + 2, 1, 126, i == 1 ? 130 : 129);
    uint16_t *columns = trial_output(trial, (trial->count + 1) / 2, sizeof(uint16_t));
    const size_t found = trial->kernels->chessboard->peaks(rows[0] + 1, rows[1] + 1, rows[2] + 1,
                                                           columns, trial->count);
    trial_record(trial, &found, sizeof found);
}

/* The places are few, so some edges pass through `at` itself. */
static void aligned(kernel_trial *trial)
{
    tsr_saddle_edges edges;
    edges.x = trial_floats(trial, trial->count, 0, 9);
    edges.y = trial_floats(trial, trial->count, 0, 9);
    edges.dx = trial_floats(trial, trial->count, -1, 1);
    edges.dy = trial_floats(trial, trial->count, -1, 1);
    for (size_t i = 0; i < trial->count; i++) {
        edges.x[i] = (float)(int32_t)edges.x[i];
        edges.y[i] = (float)(int32_t)edges.y[i];
    }
    uint16_t *indices = trial_output(trial, trial->count, sizeof *indices);
    const size_t found = trial->kernels->chessboard->aligned(
        &edges, (tsr_position){4, 5}, (tsr_position){0.6f, -0.8f}, indices, trial->count);
    trial_record(trial, &found, sizeof found);
}

const kernel_case chessboard_cases[] = {
    {"chessboard smooth", smooth, 1},
    {"chessboard score", score, 2},
    {"chessboard peaks", peaks, 2},
    {"chessboard aligned", aligned, 1},
    {0},
};
