#include "core/backend/kernels/color_map.h"
#include "neon/neon.h"

/* The registers hold one channel's table, so a chunk is looked up a channel at a time. */
enum {
    CHUNK = 512
};

static void map_chunk(const tsr_color_table *table, const uint8_t *levels, uint8_t *pixels,
                      size_t count)
{
    uint8_t planes[4][CHUNK];
    for (size_t c = 0; c < table->channel_count; c++) {
        SIMD_BYTE_TABLE(channel, table->channels[c]);
        for (size_t x = 0; x < count; x += 16)
            SIMD_LOOK_UP_16(channel, levels + x, planes[c] + x);
    }
    for (size_t x = 0; x < count; x += 16) {
        const uint8x16_t first = vld1q_u8(planes[0] + x), second = vld1q_u8(planes[1] + x);
        const uint8x16_t third = vld1q_u8(planes[2] + x);
        if (table->channel_count == 3)
            simd_store3_u8x16(pixels + 3 * x, first, second, third);
        else
            simd_store4_u8x16(pixels + 4 * x, first, second, third, vld1q_u8(planes[3] + x));
    }
}

static void map_row(const tsr_color_table *table, const uint8_t *levels, uint8_t *pixels,
                    size_t count)
{
    while (count >= 16) {
        const size_t step = count < CHUNK ? count & ~(size_t)15 : CHUNK;
        map_chunk(table, levels, pixels, step);
        levels += step;
        pixels += step * table->channel_count;
        count -= step;
    }
    tsr_scalar_color_map.row(table, levels, pixels, count);
}

const tsr_color_map_kernels NEON_GROUP(color_map) = {.row = map_row};
