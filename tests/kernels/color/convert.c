#include "core/backend/jobs/convert.h"
#include "tests/kernels/harness.h"

static const tsr_format sources[] = {TSR_GRAY8, TSR_RGB,  TSR_BGR,  TSR_RGBA, TSR_BGRA,
                                     TSR_NV12,  TSR_NV21, TSR_I420, TSR_YUYV, TSR_UYVY};

static void convert_to(kernel_trial *trial, tsr_format format, size_t channels)
{
    const tsr_image source = {.format = sources[trial->variant],
                              .color_space = (tsr_color_space)random_between(&trial->random, 0, 3)};
    const tsr_conversion conversion = tsr_plan_conversion(&source, format);
    tsr_source_row row = {{NULL}};
    for (int32_t i = 0; i < tsr_format_planes(source.format); i++)
        row.planes[i] =
            trial_bytes(trial, tsr_plane_row_bytes(source.format, i, (int32_t)trial->count));
    uint8_t *destination = trial_output(trial, trial->count, channels);
    tsr_convert_kernel_for(trial->kernels->convert, channels)(&conversion, &row, destination,
                                                              trial->count);
}

static void to_gray(kernel_trial *trial)
{
    convert_to(trial, TSR_GRAY8, 1);
}

static void to_rgb(kernel_trial *trial)
{
    convert_to(trial, TSR_RGB, 3);
}

static void to_bgra(kernel_trial *trial)
{
    convert_to(trial, TSR_BGRA, 4);
}

const kernel_case convert_cases[] = {
    {"convert to 1 channel", to_gray, COUNT_OF(sources)},
    {"convert to 3 channels", to_rgb, COUNT_OF(sources)},
    {"convert to 4 channels", to_bgra, COUNT_OF(sources)},
    {0},
};
