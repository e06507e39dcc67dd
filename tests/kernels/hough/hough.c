#include "core/backend/hough/hough_edge_bits.h"
#include "tests/kernels/harness.h"

/* Any weights will do, since the shift alone keeps a column inside its row. */
static void vote(kernel_trial *trial)
{
    const tsr_edge_point *points = trial_integers(trial, 2 * trial->count, 2, 0, UINT16_MAX);
    tsr_angle_group group = {.shift = 30 - 3 * (trial->variant % 2),
                             .wanted_rows = trial->variant < 2 ? TSR_GROUP_ANGLES : 4};
    const size_t columns = (size_t)1 << (32 - group.shift);
    uint32_t *cells = trial_output(trial, TSR_GROUP_ANGLES * columns, sizeof *cells);
    for (size_t i = 0; i < TSR_GROUP_ANGLES; i++) {
        group.x_weights[i] = random_bits(&trial->random);
        group.y_weights[i] = random_bits(&trial->random);
        group.offsets[i] = random_bits(&trial->random);
        group.rows[i] = cells + i * columns;
    }
    trial->kernels->hough->vote(points, trial->count, &group);
    for (size_t i = group.wanted_rows * columns; i < TSR_GROUP_ANGLES * columns; i++)
        cells[i] = 0;
}

/* Weights in eighths of a bin make many pixels of a patch change columns at once. Under small
 * weights, both halves of a patch have the same bit in one column. */
static void vote_patches(kernel_trial *trial)
{
    enum {
        FARTHEST = 50,
        MIDDLE = 2 * FARTHEST,
        COLUMNS = 2 * MIDDLE
    };
    const size_t count = trial->count % 32;
    tsr_edge_patch *patches = trial_output(trial, count, sizeof *patches);
    tsr_edge_patch *transposed = trial_output(trial, count, sizeof *transposed);
    for (size_t i = 0; i < count; i++) {
        const uint64_t high = random_bits(&trial->random);
        patches[i].bits = i % 4 ? high << 32 | random_bits(&trial->random) : UINT64_MAX;
        patches[i].x = random_bits(&trial->random) % FARTHEST;
        patches[i].y = random_bits(&trial->random) % FARTHEST;
        transposed[i] =
            (tsr_edge_patch){patches[i].y, patches[i].x, tsr_transpose_square(patches[i].bits)};
    }
    tsr_angle_group group = {.shift = trial->variant % 2 ? 16 : 24,
                             .wanted_rows = TSR_GROUP_ANGLES};
    const int32_t most = 3 << (group.shift - 1 - trial->variant / 2 * 2);
    const uint32_t kept_bits = trial->variant % 2 ? UINT32_MAX << (group.shift - 3) : UINT32_MAX;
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
    trial->kernels->hough->vote_patches(patches, transposed, count, &group);
}

static void count_hits(kernel_trial *trial)
{
    static const int32_t extremes[] = {-65536, 0, 65536};
    const size_t blocks = trial->count % 40; /* the strips grow with its square */
    const size_t strips = 2 * blocks + 3;
    static tsr_block_patterns patterns = {.slope = TSR_NO_SLOPE}; /* kept from trial to trial */
    tsr_block_run run = {.stride = 8 * blocks, .patterns = &patterns};
    run.words = trial_integers(trial, strips * run.stride, 2, 0, UINT16_MAX);
    run.position = (blocks + 1) << 19 | random_bits(&trial->random) >> 13;
    run.slope = trial->variant < 3 ? extremes[trial->variant]
                                   : random_between(&trial->random, -65536, 65536);
    trial->kernels->hough->count_hits(&run, trial_output(trial, blocks, 1), blocks);
}

/* Few values make many ties, and those around 2^31 show a signed comparison. */
static void find_maxima(kernel_trial *trial)
{
    const uint32_t lowest = trial->variant ? INT32_MAX - 2 : 0;
    uint32_t *row = trial_integers(trial, trial->count + 2, 4, 0, 5);
    for (size_t i = 0; i < trial->count + 2; i++)
        row[i] = i / 20 % 3 == 2 ? 0 : lowest + row[i];
    uint64_t *found = trial_output(trial, trial->count / 2 + 2, sizeof *found);
    found[0] = trial->kernels->hough->find_maxima(row, 1, 1 + trial->count, lowest + 3, found + 1);
}

const kernel_case hough_cases[] = {
    {"hough vote", vote, 4},
    {"hough vote_patches", vote_patches, 4},
    {"hough count_hits", count_hits, 4},
    {"hough find_maxima", find_maxima, 2},
    {0},
};
