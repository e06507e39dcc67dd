#include "tests/kernels/harness.h"

/* Any weights will do, since the shift alone keeps a column inside its row. */
static void vote(kernel_trial *trial)
{
    const tsr_edge_point *points = trial_integers(trial, 2 * trial->count, 2, 0, UINT16_MAX);
    tsr_angle_group group = {.shift = 30 - 3 * trial->variant};
    const size_t columns = (size_t)1 << (32 - group.shift);
    uint32_t *cells = trial_output(trial, TSR_GROUP_ANGLES * columns, sizeof *cells);
    for (size_t i = 0; i < TSR_GROUP_ANGLES; i++) {
        group.x_weights[i] = random_bits(&trial->random);
        group.y_weights[i] = random_bits(&trial->random);
        group.offsets[i] = random_bits(&trial->random);
        group.rows[i] = cells + i * columns;
    }
    trial->kernels->hough->vote(points, trial->count, &group);
}

/* Weights in eighths of a bin make many pixels of a patch change columns at once. */
static void vote_patches(kernel_trial *trial)
{
    enum {
        FARTHEST = 50,
        MIDDLE = 2 * FARTHEST,
        COLUMNS = 2 * MIDDLE
    };
    const size_t count = trial->count % 32;
    tsr_edge_patch *patches = trial_output(trial, count, sizeof *patches);
    for (size_t i = 0; i < count; i++) {
        const uint64_t high = random_bits(&trial->random);
        patches[i].bits = i % 4 ? high << 32 | random_bits(&trial->random) : UINT64_MAX;
        patches[i].x = random_bits(&trial->random) % FARTHEST;
        patches[i].y = random_bits(&trial->random) % FARTHEST;
    }
    tsr_angle_group group = {.shift = trial->variant ? 16 : 24};
    const int32_t most = 3 << (group.shift - 1);
    const uint32_t kept_bits = trial->variant ? UINT32_MAX << (group.shift - 3) : UINT32_MAX;
    uint32_t *cells = trial_output(trial, (size_t)TSR_GROUP_ANGLES * COLUMNS, sizeof *cells);
    for (size_t i = 0; i < TSR_GROUP_ANGLES; i++) {
        const uint32_t across = (uint32_t)random_between(&trial->random, 0, most) & kept_bits;
        const uint32_t down = ((uint32_t)most - across) >> i / 4;
        group.x_weights[i] = i & 1 ? across : -across;
        group.y_weights[i] = i & 2 ? down : -down;
        group.offsets[i] = ((uint32_t)MIDDLE << group.shift) +
                           (random_bits(&trial->random) >> (32 - group.shift) & kept_bits);
        group.rows[i] = cells + i * COLUMNS;
    }
    trial->kernels->hough->vote_patches(patches, count, &group);
}

static void count_hits(kernel_trial *trial)
{
    static const int32_t extremes[] = {-65536, 0, 65536};
    /* The strips grow with the square of the blocks, so only one walk is longer than a batch. */
    const size_t blocks = trial->count == 129 ? trial->count : trial->count % 24;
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
    {"hough vote_patches", vote_patches, 2},
    {"hough count_hits", count_hits, 4},
    {0},
};
