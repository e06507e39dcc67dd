#include "board/cli/sampling.h"

#include "board/cli/output.h"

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

tsr_image job_sampled_source(cli_job *job)
{
    const tsr_format format = job->image.format;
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

tsr_warp_params sampling_params(const tsr_image *source)
{
    if (source->format != TSR_GRAY16 && border_value > UINT8_MAX)
        fail_usage("--border-value is %d; for 8 bits it must be 0 to 255", border_value);
    tsr_warp_params params = TSR_WARP_DEFAULTS;
    params.interpolation = is_nearest ? TSR_INTERPOLATE_NEAREST : TSR_INTERPOLATE_BILINEAR;
    params.border = border == CONSTANT ? TSR_BORDER_CONSTANT : TSR_BORDER_REPLICATE;
    const int32_t alpha = option_given("border-value") ? UINT8_MAX : 0;
    params.border_color = (tsr_color){border_value, border_value, border_value, alpha};
    return params;
}

const tsr_image *sampled_result(const tsr_image *source, int32_t width, int32_t height)
{
    static tsr_image result;
    reserve_image(&result, width, height, source->format);
    result.color_space = source->color_space;
    return &result;
}
