#include "core/backend/kernels/equalize.h"
#include "core/base/common.h"

static void look_up(const uint8_t *pixels, const uint8_t *table, uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++)
        result[x] = table[pixels[x]];
}

static void look_up_block(const uint8_t *pixels, ptrdiff_t stride, const uint8_t *const *tables,
                          uint8_t *result, ptrdiff_t result_stride, size_t count, int32_t height)
{
    for (int32_t y = 0; y < height; y++)
        for (int32_t i = 0; i < 4; i++)
            look_up(pixels + y * stride, tables[i], result + (4 * y + i) * result_stride, count);
}

static inline int32_t between(int32_t a, int32_t b, int32_t share)
{
    return a + (((b - a) * share + (1 << 14)) >> 15);
}

static void blend(const uint8_t *const *corners, const int16_t *right_shares, int16_t bottom_share,
                  uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        const int32_t top = between(corners[0][x] << 7, corners[1][x] << 7, right_shares[x]);
        const int32_t bottom = between(corners[2][x] << 7, corners[3][x] << 7, right_shares[x]);
        result[x] = (uint8_t)((between(top, bottom, bottom_share) + 64) >> 7);
    }
}

const tsr_equalize_kernels tsr_scalar_equalize = {look_up, look_up_block, blend};
