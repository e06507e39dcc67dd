#include "tests/kernels/harness.h"

static void with_and_without_alpha(kernel_trial *trial)
{
    tsr_color_table table = {.channel_count = 3 + (size_t)trial->variant};
    for (size_t c = 0; c < table.channel_count; c++)
        for (size_t level = 0; level < COUNT_OF(table.channels[c]); level++)
            table.channels[c][level] = (uint8_t)random_bits(&trial->random);
    const uint8_t *levels = trial_bytes(trial, trial->count);
    uint8_t *pixels = trial_output(trial, trial->count * table.channel_count, 1);
    trial->kernels->color_map->row(&table, levels, pixels, trial->count);
}

const kernel_case color_map_cases[] = {{"colour map", with_and_without_alpha, 2}, {0}};
