#include "core/backend/kernels/flow.h"
#include "core/base/common.h"

static int32_t times_q15(int32_t value, int32_t fraction)
{
    return (value * fraction + (1 << 14)) >> 15;
}

static int32_t blend(const uint8_t *pixels, int32_t fraction)
{
    return pixels[0] * (TSR_PATCH_PIXEL - fraction) + pixels[1] * fraction;
}

static void sample(const uint8_t *pixels, ptrdiff_t stride, int32_t fraction_x, int32_t fraction_y,
                   int16_t *patch, size_t height, size_t count)
{
    for (size_t y = 0; y < height; y++, pixels += stride) {
        for (size_t x = 0; x < count; x++) {
            const int32_t upper = blend(pixels + x, fraction_x);
            const int32_t lower = blend(pixels + stride + x, fraction_x);
            *patch++ = (int16_t)((upper + times_q15(lower - upper, fraction_y << 8)) >> 3);
        }
    }
}

static int16_t gradient(const int16_t *at, ptrdiff_t along, ptrdiff_t across)
{
    const int32_t middle = at[along] - at[-along];
    const int32_t sides =
        at[along - across] - at[-along - across] + at[along + across] - at[across - along];
    return (int16_t)(middle + times_q15(sides - 2 * middle, TSR_SCHARR_SIDE));
}

static void gradients(const int16_t *patch, ptrdiff_t pitch, int16_t *dx, int16_t *dy, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        dx[i] = gradient(patch + i, 1, pitch);
        dy[i] = gradient(patch + i, pitch, 1);
    }
}

static tsr_flow_sums correlate(const int16_t *patch, const tsr_flow_template *with, size_t count)
{
    tsr_flow_sums sums = {0};
    for (size_t i = 0; i < count; i++) {
        const int32_t value = patch[i] & with->mask[i];
        sums.values += value * with->values[i];
        sums.dx += value * with->dx[i];
        sums.dy += value * with->dy[i];
        sums.squares += value * value;
        sums.total += value;
    }
    return sums;
}

const tsr_flow_kernels tsr_scalar_flow = {
    .sample = sample, .gradients = gradients, .correlate = correlate};
