#include "tests/kernels/harness.h"

/* Any weights will do, since the shift alone keeps a column inside its row. */
static void vote(kernel_trial *trial)
{
    const tsr_edge_point *points = trial_integers(trial, 2 * trial->count, 2, 0, UINT16_MAX);
    tsr_ballot ballot = {.shift = 30 - 3 * trial->variant};
    const size_t columns = (size_t)1 << (32 - ballot.shift);
    uint32_t *cells = trial_output(trial, TSR_BALLOT_ANGLES * columns, sizeof *cells);
    for (size_t i = 0; i < TSR_BALLOT_ANGLES; i++) {
        ballot.x_weights[i] = random_bits(&trial->random);
        ballot.y_weights[i] = random_bits(&trial->random);
        ballot.offsets[i] = random_bits(&trial->random);
        ballot.rows[i] = cells + i * columns;
    }
    trial->kernels->hough->vote(points, trial->count, &ballot);
}

const kernel_case hough_cases[] = {
    {"hough vote", vote, 2},
    {0},
};
