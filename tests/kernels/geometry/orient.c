#include "tests/kernels/harness.h"

/* The count is the tile's width, and for the variants from 4 on its height. */
static tsr_orient_tile random_tile(kernel_trial *trial, size_t other_side, bool transposes)
{
    const size_t bytes = (size_t)trial->variant % 4 + 1;
    const size_t width = trial->variant < 4 ? trial->count : other_side;
    const size_t height = trial->variant < 4 ? other_side : trial->count;
    tsr_orient_tile tile = {.source_stride = (ptrdiff_t)((transposes ? height : width) * bytes),
                            .destination_stride = (ptrdiff_t)(width * bytes),
                            .width = width,
                            .height = height,
                            .pixel_bytes = bytes};
    tile.source = trial_bytes(trial, width * height * bytes);
    tile.destination = trial_output(trial, width * height, bytes);
    return tile;
}

static void mirror(kernel_trial *trial)
{
    const tsr_orient_tile tile = random_tile(trial, 2, false);
    trial->kernels->orient->mirror(&tile);
}

static void transpose(kernel_trial *trial)
{
    const tsr_orient_tile tile = random_tile(trial, TSR_ORIENT_BLOCK + trial->count % 2, true);
    trial->kernels->orient->transpose(&tile);
}

const kernel_case orient_cases[] = {
    {"mirror", mirror, 4},
    {"transpose", transpose, 8},
    {0},
};
