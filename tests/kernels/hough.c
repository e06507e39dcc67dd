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

static void count_hits(kernel_trial *trial)
{
    static const int32_t extremes[] = {-65536, 0, 65536};
    const size_t blocks = trial->count % 16;
    const size_t strips = 2 * blocks + 3;
    tsr_block_run run = {.stride = 8 * blocks};
    run.words = trial_integers(trial, strips * run.stride, 2, 0, UINT16_MAX);
    run.position = (blocks + 1) << 19 | random_bits(&trial->random) >> 13;
    run.slope = trial->variant < 3 ? extremes[trial->variant]
                                   : random_between(&trial->random, -65536, 65536);
    trial->kernels->hough->count_hits(&run, trial_output(trial, blocks, 1), blocks);
}

const kernel_case hough_cases[] = {
    {"hough vote", vote, 2},
    {"hough count_hits", count_hits, 4},
    {0},
};
