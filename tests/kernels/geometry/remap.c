#include "tests/kernels/harness.h"

enum {
    WIDTH = 19,
    HEIGHT = 6
};

/* The harness counts pixels, and these kernels sixteens. */
static size_t groups_of(const kernel_trial *trial)
{
    return trial->count % 37;
}

/* Of 1 to 4 channels, with rows that run down or up. */
static tsr_sampled_plane random_plane(kernel_trial *trial)
{
    const ptrdiff_t channels = trial->variant % 4 + 1, stride = WIDTH * channels;
    const uint8_t *pixels = trial_bytes(trial, (size_t)stride * HEIGHT);
    if (trial->variant < 4)
        return (tsr_sampled_plane){pixels, stride, (size_t)channels};
    return (tsr_sampled_plane){pixels + (HEIGHT - 1) * stride, -stride, (size_t)channels};
}

static uint8_t up_to(kernel_trial *trial, int32_t most)
{
    return (uint8_t)random_between(&trial->random, 0, most);
}

static void gather(kernel_trial *trial)
{
    const size_t count = groups_of(trial), step = 1 + trial->count % 2;
    const tsr_sampled_plane plane = random_plane(trial);
    tsr_place_group *groups = trial_output(trial, count * step, sizeof *groups);
    for (size_t n = 0; n < count * step; n += step) {
        for (size_t i = 0; i < TSR_GROUP; i++) {
            groups[n].corners[i] = up_to(trial, WIDTH - TSR_GATHER_WIDTH);
            groups[n].corners[i] |= (uint32_t)up_to(trial, HEIGHT - 2) << 16;
            groups[n].right[i] = up_to(trial, TSR_FRACTION_ONE - 1);
            groups[n].down[i] = up_to(trial, TSR_FRACTION_ONE - 1);
        }
    }
    uint8_t *row = trial_output(trial, count * TSR_GROUP, plane.channels);
    trial->kernels->remap->gather(&plane, groups, step, row, count);
}

static void look_up(kernel_trial *trial)
{
    const size_t count = groups_of(trial) % 5;
    const tsr_sampled_plane plane = random_plane(trial);
    tsr_place_block *blocks = trial_output(trial, 2 * count, sizeof *blocks);
    for (tsr_place_block *block = blocks; block < blocks + 2 * count; block++) {
        block->x = up_to(trial, WIDTH - TSR_PATCH_WIDTH);
        block->y = up_to(trial, HEIGHT - TSR_PATCH_HEIGHT);
        for (size_t i = 0; i < TSR_GROUP; i++) {
            block->corners[i] = up_to(trial, TSR_PATCH_WIDTH * (TSR_PATCH_HEIGHT - 1) - 1);
            const bool is_last = block->corners[i] % TSR_PATCH_WIDTH == TSR_PATCH_WIDTH - 1;
            block->right[i] = up_to(trial, is_last ? 0 : TSR_FRACTION_ONE - 1);
            block->down[i] = up_to(trial, TSR_FRACTION_ONE - 1);
        }
    }
    uint8_t *upper = trial_output(trial, count * TSR_GROUP, plane.channels);
    uint8_t *lower = trial_output(trial, count * TSR_GROUP, plane.channels);
    trial->kernels->remap->look_up(&plane, blocks, upper, lower, count);
}

static void place_affine(kernel_trial *trial)
{
    const size_t count = groups_of(trial);
    const tsr_affine_run *run = (const void *)trial_bytes(trial, sizeof *run);
    const uint32_t *start = (const void *)trial_bytes(trial, 2 * sizeof *start);
    trial->kernels->remap->place_affine(run, start,
                                        trial_output(trial, count, sizeof(tsr_place_group)), count);
}

static void place_perspective(kernel_trial *trial)
{
    const size_t count = groups_of(trial);
    const size_t segment_count = (count + TSR_SEGMENT_GROUPS - 1) / TSR_SEGMENT_GROUPS;
    tsr_perspective_segment *segments = trial_output(trial, segment_count, sizeof *segments);
    for (size_t n = 0; n < segment_count; n++) {
        segments[n].bend = random_float(&trial->random, -0.5f, 0.5f) / TSR_SEGMENT_MIDDLE;
        for (size_t axis = 0; axis < 2; axis++) {
            segments[n].middle[axis] = random_bits(&trial->random);
            segments[n].slope[axis] = random_float(&trial->random, -0x1p20f, 0x1p20f);
        }
    }
    trial->kernels->remap->place_perspective(
        segments, trial_output(trial, count, sizeof(tsr_place_group)), count);
}

const kernel_case remap_cases[] = {
    {"remap gather", gather, 8},
    {"remap look_up", look_up, 8},
    {"remap place_affine", place_affine, 1},
    {"remap place_perspective", place_perspective, 1},
    {0},
};
