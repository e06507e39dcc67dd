#include "core/backend/kernels/color_map.h"

static void map_row(const tsr_color_table *table, const uint8_t *levels, uint8_t *pixels,
                    size_t count)
{
    const size_t channels = table->channel_count;
    for (size_t x = 0; x < count; x++)
        for (size_t c = 0; c < channels; c++)
            pixels[x * channels + c] = table->channels[c][levels[x]];
}

const tsr_color_map_kernels tsr_scalar_color_map = {.row = map_row};
