#include "core/backend/jobs/convert.h"
#include "tests/kernels/harness.h"

/* Wide enough that many pixels pass all three channels. */
static tsr_bounds random_bounds(kernel_trial *trial, bool has_hue)
{
    tsr_bounds bounds;
    for (size_t i = 0; i < 3; i++) {
        const int32_t low = tsr_max(0, random_between(&trial->random, -40, 120));
        const int32_t high = tsr_min(255, random_between(&trial->random, 130, 300));
        bounds.low[i] = (uint8_t)low;
        bounds.extent[i] = (uint8_t)(high - low);
    }
    if (has_hue) {
        bounds.low[0] = (uint8_t)random_between(&trial->random, 0, TSR_HUES - 1);
        bounds.extent[0] = (uint8_t)random_between(&trial->random, 0, TSR_HUES - 1);
    }
    return bounds;
}

static void packed(kernel_trial *trial)
{
    const tsr_range_kernels *all = trial->kernels->range;
    const tsr_range_kernel kernels[] = {all->gray, all->rgb, all->rgb_as_yuv, all->rgb_as_hsv};
    const tsr_bounds bounds = random_bounds(trial, trial->variant == 3);
    const uint8_t *pixels = trial_bytes(trial, trial->count * (trial->variant == 0 ? 1 : 3));
    kernels[trial->variant](&bounds, pixels, trial_output(trial, trial->count, 1), trial->count);
}

static void yuv(kernel_trial *trial)
{
    static const tsr_format formats[] = {TSR_NV12, TSR_I420, TSR_YUYV, TSR_UYVY};
    const tsr_image source = {.format = formats[trial->variant]};
    const tsr_bounds bounds = random_bounds(trial, false);
    tsr_source_row row = {{NULL}};
    for (int32_t i = 0; i < tsr_format_planes(source.format); i++)
        row.planes[i] =
            trial_bytes(trial, tsr_plane_row_bytes(source.format, i, (int32_t)trial->count));
    trial->kernels->range->yuv(&bounds, &row, tsr_plan_conversion(&source, TSR_RGB).layout,
                               trial_output(trial, trial->count, 1), trial->count);
}

static void apply_mask(kernel_trial *trial)
{
    const uint8_t *mask = trial_integers(trial, trial->count, 1, 0, 2);
    trial->kernels->range->apply_mask(mask, trial_bytes(trial, trial->count), trial->count);
}

static void gray16(kernel_trial *trial)
{
    const int32_t low = trial->variant * 32767;
    const int32_t high = random_between(&trial->random, low, UINT16_MAX);
    const uint16_t *pixels =
        trial_integers(trial, trial->count, sizeof *pixels, tsr_max(low - 9, 0), UINT16_MAX);
    trial->kernels->range->gray16((uint16_t)low, (uint16_t)(high - low), pixels,
                                  trial_output(trial, trial->count, 1), trial->count);
}

const kernel_case range_cases[] = {
    {"range of grey and RGB", packed, 4},
    {"range of stored YUV", yuv, 4},
    {"range mask", apply_mask, 1},
    {"range of 16 bits", gray16, 3},
    {0},
};
