#include "core/backend/kernels/range.h"
#include "core/backend/kernels/convert.h"
#include "core/base/common.h"

static inline bool holds(const tsr_bounds *bounds, size_t channel, int32_t value)
{
    return (uint8_t)(value - bounds->low[channel]) <= bounds->extent[channel];
}

static inline uint8_t mark_of(const tsr_bounds *bounds, int32_t first, int32_t second,
                              int32_t third)
{
    return holds(bounds, 0, first) && holds(bounds, 1, second) && holds(bounds, 2, third)
               ? UINT8_MAX
               : 0;
}

static void gray(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *restrict marks,
                 size_t count)
{
    for (size_t x = 0; x < count; x++)
        marks[x] = holds(bounds, 0, pixels[x]) ? UINT8_MAX : 0;
}

static void rgb(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *restrict marks,
                size_t count)
{
    for (size_t x = 0; x < count; x++, pixels += 3)
        marks[x] = mark_of(bounds, pixels[0], pixels[1], pixels[2]);
}

static void rgb_as_yuv(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *restrict marks,
                       size_t count)
{
    for (size_t x = 0; x < count; x++, pixels += 3) {
        const int32_t red = pixels[0], green = pixels[1], blue = pixels[2];
        marks[x] = mark_of(bounds, (77 * red + 150 * green + 29 * blue + 128) >> 8,
                           (128 * blue - 43 * red - 85 * green + TSR_CHROMA_OFFSET) >> 8,
                           (128 * red - 107 * green - 21 * blue + TSR_CHROMA_OFFSET) >> 8);
    }
}

/* One full turn more than the hue, which keeps the dividend positive. */
static inline int32_t turned_hue(int32_t red, int32_t green, int32_t blue, int32_t value,
                                 int32_t spread)
{
    int32_t sixths = 10 * spread + red - green;
    if (value == red)
        sixths = 6 * spread + green - blue;
    else if (value == green)
        sixths = 8 * spread + blue - red;
    return (TSR_HUES_PER_SIXTH * sixths + spread / 2) / spread;
}

static void rgb_as_hsv(const tsr_bounds *bounds, const uint8_t *pixels, uint8_t *restrict marks,
                       size_t count)
{
    for (size_t x = 0; x < count; x++, pixels += 3) {
        const int32_t red = pixels[0], green = pixels[1], blue = pixels[2];
        const int32_t value = tsr_max(red, tsr_max(green, blue));
        const int32_t spread = value - tsr_min(red, tsr_min(green, blue));
        const int32_t hue = turned_hue(red, green, blue, value, tsr_max(spread, 1));
        const int32_t past_low = (hue + TSR_HUES - bounds->low[0]) % TSR_HUES;
        marks[x] = mark_of(bounds, bounds->low[0] + past_low,
                           (255 * spread + value / 2) / tsr_max(value, 1), value);
    }
}

static void yuv(const tsr_bounds *bounds, const tsr_source_row *row, tsr_source_layout layout,
                uint8_t *restrict marks, size_t count)
{
    for (size_t x = 0; x < count; x++) {
        const tsr_source_row pair = tsr_source_row_from(*row, layout, x - x % 2);
        marks[x] = mark_of(bounds, tsr_luma_sample(*row, x, layout),
                           tsr_chroma_sample(pair, 0, layout), tsr_chroma_sample(pair, 1, layout));
    }
}

static void apply_mask(const uint8_t *mask, uint8_t *restrict marks, size_t count)
{
    for (size_t x = 0; x < count; x++)
        marks[x] = mask[x] ? marks[x] : 0;
}

static void gray16(uint16_t low, uint16_t extent, const uint16_t *pixels, uint8_t *restrict marks,
                   size_t count)
{
    for (size_t x = 0; x < count; x++)
        marks[x] = (uint16_t)(pixels[x] - low) <= extent ? UINT8_MAX : 0;
}

const tsr_range_kernels tsr_scalar_range = {gray, rgb,        rgb_as_yuv, rgb_as_hsv,
                                            yuv,  apply_mask, gray16};
