#include "board/cli/sampling.h"

#include "board/cli/levels.h"
#include "board/cli/output.h"

#include <string.h>

static bool is_nearest;
static enum {
    CONSTANT,
    REPLICATE
} border;
static int32_t border_value;

const cli_option sampling_options[] = {
    {"nearest", NULL, "do not interpolate; for masks, labels and depths", .flag = &is_nearest},
    {"border", "constant|replicate", "what lies beyond the edge", .choice = &border},
    {"border-value", "V", "the level, with --border constant", .integer = &border_value,
     .most = UINT16_MAX},
    {0},
};

void check_sampling_options(void)
{
    if (option_given("border-value") && border != CONSTANT)
        fail_usage("--border-value needs --border constant");
}

static bool is_array(tsr_format format)
{
    return format == TSR_S16 || format == TSR_S32 || format == TSR_F32;
}

tsr_image as_sampled(const tsr_image *image)
{
    tsr_image view = *image;
    if (is_array(view.format))
        view.format = view.format == TSR_S16 ? TSR_GRAY16 : TSR_RGBA;
    return view;
}

static tsr_image choose_source(cli_job *job)
{
    const tsr_format format = job->image.format;
    if (is_array(format) && is_nearest && !option_given("scale") &&
        (!job->output || job_output_type(job) == TSR_FILE_NPY))
        return job_values(job);
    if (format == TSR_GRAY16 && !option_given("scale") &&
        (!job->output || output_holds_gray16(job)))
        return job_values(job);
    const tsr_file_type type = job->output ? job_output_type(job) : TSR_FILE_Y4M;
    if (!tsr_format_is_yuv(format) || (type != TSR_FILE_Y4M && type != TSR_FILE_JPEG))
        return !job->output || output_holds_alpha(job) ? job_pixels_with_alpha(job)
                                                       : job_pixels(job);
    const tsr_image colors = job_colors(job);
    if (colors.format != TSR_YUYV && colors.format != TSR_UYVY)
        return colors;
    static tsr_image planar;
    reserve_image(&planar, colors.width, colors.height, TSR_I420);
    planar.color_space = colors.color_space;
    check(job->context, tsr_convert(job->context, &colors, &planar));
    return planar;
}

tsr_image job_sampled_source(cli_job *job)
{
    const tsr_image source = choose_source(job);
    refuse_losing_units(job, &source);
    return source;
}

/* For the format that as_sampled() gives. */
static tsr_color border_color(tsr_format format)
{
    if (format == TSR_S32 || format == TSR_F32) {
        const float real = (float)border_value;
        uint8_t bytes[4];
        memcpy(bytes, format == TSR_F32 ? (const void *)&real : &border_value, sizeof bytes);
        return (tsr_color){bytes[0], bytes[1], bytes[2], bytes[3]};
    }
    if (format == TSR_S16 && border_value > INT16_MAX)
        fail_usage("--border-value is %d; for s16 it must be 0 to 32767", border_value);
    if (format != TSR_S16 && format != TSR_GRAY16 && border_value > UINT8_MAX)
        fail_usage("--border-value is %d; for 8 bits it must be 0 to 255", border_value);
    const int32_t alpha = option_given("border-value") ? UINT8_MAX : 0;
    return (tsr_color){border_value, border_value, border_value, alpha};
}

tsr_warp_params sampling_params(const tsr_image *source)
{
    tsr_warp_params params = TSR_WARP_DEFAULTS;
    params.interpolation = is_nearest ? TSR_INTERPOLATE_NEAREST : TSR_INTERPOLATE_BILINEAR;
    params.border = border == CONSTANT ? TSR_BORDER_CONSTANT : TSR_BORDER_REPLICATE;
    params.border_color = border_color(source->format);
    return params;
}

const tsr_image *sampled_result(const tsr_image *source, int32_t width, int32_t height)
{
    static tsr_image result;
    reserve_image(&result, width, height, source->format);
    result.color_space = source->color_space;
    return &result;
}
