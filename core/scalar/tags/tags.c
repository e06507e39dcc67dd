#include "core/backend/kernels/tags.h"

#include "core/base/common.h"

static void extremes(const uint8_t *const rows[TSR_TAG_TILE], uint8_t *lows, uint8_t *highs,
                     size_t count)
{
    for (size_t x = 0; x < count; x++) {
        int32_t low = UINT8_MAX, high = 0;
        for (size_t i = 0; i < TSR_TAG_TILE * TSR_TAG_TILE; i++) {
            const uint8_t pixel = rows[i / TSR_TAG_TILE][x * TSR_TAG_TILE + i % TSR_TAG_TILE];
            low = tsr_min(low, pixel);
            high = tsr_max(high, pixel);
        }
        lows[x] = (uint8_t)low;
        highs[x] = (uint8_t)high;
    }
}

static void thresholds(const uint8_t *const lows[3], const uint8_t *const highs[3], uint8_t share,
                       uint8_t min_contrast, uint8_t *result, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        int32_t low = UINT8_MAX, high = 0;
        for (size_t i = 0; i < 9; i++) {
            low = tsr_min(low, lows[i / 3][x + i % 3]);
            high = tsr_max(high, highs[i / 3][x + i % 3]);
        }
        const int32_t contrast = high - low;
        result[x] = (uint8_t)(contrast < min_contrast ? 0 : low + (contrast * share + 255) / 256);
    }
}

static void pack_dark(const uint8_t *pixels, const uint8_t *limits, uint32_t *bits, size_t count)
{
    for (size_t start = 0; start < count; start += 32) {
        uint32_t word = 0;
        for (size_t x = start; x < count && x < start + 32; x++)
            word |= (uint32_t)(pixels[x] < limits[x / TSR_TAG_TILE]) << x % 32;
        bits[start / 32] = word;
    }
}

static size_t find_code(const uint32_t *codes, uint32_t word, uint8_t most, size_t count)
{
    size_t index = 0;
    while (index < count && __builtin_popcount(codes[index] ^ word) > most)
        index++;
    return index;
}

static void add_products(const tsr_tag_sample *samples, tsr_tag_equations *system, size_t count)
{
    for (size_t i = 0; i <= TSR_TAG_TERMS; i++)
        for (size_t j = 0; j < (i < 8 ? 8 : TSR_TAG_TERMS); j++)
            for (size_t k = 0; k < count; k++)
                system->products[i][j] += samples[k].terms[i] * samples[k].terms[j];
}

const tsr_tags_kernels tsr_scalar_tags = {.extremes = extremes,
                                          .thresholds = thresholds,
                                          .pack_dark = pack_dark,
                                          .find_code = find_code,
                                          .add_products = add_products};
