#include "core/backend/kernels/channels.h"

static void extract(const uint8_t *channel, size_t step, uint8_t *restrict samples, size_t count)
{
    for (size_t x = 0; x < count; x++)
        samples[x] = channel[x * step];
}

static void insert(const uint8_t *samples, uint8_t *restrict channel, size_t step, size_t count)
{
    for (size_t x = 0; x < count; x++)
        channel[x * step] = samples[x];
}

const tsr_channels_kernels tsr_scalar_channels = {.extract = extract, .insert = insert};
