#include "board/cli/levels.h"
#include "board/cli/command.h"
#include "board/cli/scale.h"
#include "board/common/formats.h"

#include <string.h>

enum {
    MID_GRAY = 128
};

/* The words of --color-space. */
static enum {
    AS_MARKED,
    MATRIX_601,
    MATRIX_709,
    FIRST_WITH_RANGE /* from here on, in the order of tsr_color_space */
} color_space;

static tsr_value_range used_range;
static tsr_image scaled, opaque;
static bool is_scaled, is_opaque; /* whether those hold the current frame */

const cli_option level_options[] = {
    {"scale", "LO:HI", "rising from black to white in a picture of over 8 bits",
     .parse = parse_scale},
    {"color-space", "auto|bt601|bt709|bt601-limited|bt601-full|bt709-limited|bt709-full",
     "of YUV video that is marked wrongly", .choice = &color_space},
    {0},
};

static tsr_color_space chosen_color_space(tsr_color_space marked)
{
    if (color_space == MATRIX_601)
        return is_full_range(marked) ? TSR_BT601_FULL : TSR_BT601_LIMITED;
    if (color_space == MATRIX_709)
        return is_full_range(marked) ? TSR_BT709_FULL : TSR_BT709_LIMITED;
    return color_space == AS_MARKED ? marked : (tsr_color_space)(color_space - FIRST_WITH_RANGE);
}

static size_t stored_channels(const cli_job *job, const tsr_image **channels)
{
    const tsr_file_details *details = job->frame->details;
    const bool is_color = details && details->deep_color[0].width > 0;
    *channels = is_color ? details->deep_color : &job->image;
    if (is_color)
        return 3;
    return is_deep(job->image.format) ? 1 : 0;
}

bool is_idle_level_option(const cli_job *job, const char *name)
{
    const tsr_image *channels = NULL;
    if (strcmp(name, "scale") == 0)
        return stored_channels(job, &channels) == 0;
    return strcmp(name, "color-space") == 0 && !tsr_format_is_yuv(job->image.format);
}

/* Otherwise an option without effect would pass for done. */
static void warn_of_unused_options(const cli_job *job)
{
    if (color_space != AS_MARKED && is_idle_level_option(job, "color-space"))
        fputs("tarsier: --color-space is for YUV frames; going on without\n", stderr);
    if (option_given("scale") && is_idle_level_option(job, "scale"))
        fputs("tarsier: --scale is for frames of more than 8 bits; going on without\n", stderr);
}

void begin_frame_levels(cli_job *job)
{
    job->image = job->frame->image;
    job->image.color_space = chosen_color_space(job->image.color_space);
    is_scaled = is_opaque = false;
    if (job->frame_index == 0 && !job->is_repeated)
        warn_of_unused_options(job);
}

void end_frame_levels(cli_job *job)
{
    if (!is_scaled)
        return;
    summarize(job, ", scale %.10g:%.10g", used_range.low, used_range.high);
    if (!job->result)
        return;
    json_object *ends = json_put_array(job->result, "scale");
    json_put_double(ends, NULL, used_range.low);
    json_put_double(ends, NULL, used_range.high);
}

tsr_image frame_in_8_bits(const cli_job *job)
{
    const tsr_image *channels = NULL;
    const size_t count = stored_channels(job, &channels);
    if (count == 0)
        return job->image;
    if (is_scaled)
        return scaled;
    reserve_image(&scaled, channels->width, channels->height,
                  count == 1 ? TSR_GRAY8 : job->image.format);
    if (scaled.format == TSR_RGBA)
        check(job->cpu_context, tsr_convert(job->cpu_context, &job->image, &scaled));
    used_range = scale_frame(job, channels, count, &scaled);
    is_scaled = true;
    return scaled;
}

tsr_value_range frame_scale(const cli_job *job)
{
    (void)frame_in_8_bits(job);
    return is_scaled ? used_range : (tsr_value_range){0, 0};
}

void refuse_losing_units(const cli_job *job, const tsr_image *source)
{
    if (!is_deep(job->image.format) || source->format != TSR_GRAY8 || option_given("scale") ||
        !job->output || job_output_type(job) != TSR_FILE_NPY)
        return;
    if (used_range.low != 0 || (used_range.high != 1 && used_range.high != UINT8_MAX))
        fail_usage("%s: %s cannot mix values of %s, so %s would lose their units; give --scale "
                   "LO:HI for 8 bits, or save the array as uint16",
                   job->input, job->command->name, tsr_format_name(job->image.format), job->output);
}

/* Cameras leave the fourth byte undefined, and arrays and .data files keep anything there. */
bool frame_has_true_alpha(const cli_job *job)
{
    const tsr_file_details *details = job->frame->details;
    return details ? details->type == TSR_FILE_PNG : !job->mode->is_live;
}

/* Where the transparency of each pixel of a row is; `step` is 0 if the frame has none. */
typedef struct alpha_plane {
    tsr_iterator rows;
    size_t step;
} alpha_plane;

static alpha_plane find_alpha(const cli_job *job)
{
    const tsr_file_details *details = job->frame->details;
    if (details && details->alpha.width > 0)
        return (alpha_plane){tsr_iterate(&details->alpha), 1};
    if (!tsr_format_has_alpha(job->image.format) || !frame_has_true_alpha(job))
        return (alpha_plane){.step = 0};
    alpha_plane fourth = {tsr_iterate(&job->image), 4};
    fourth.rows.first_row += 3;
    return fourth;
}

static uint32_t blend(uint32_t value, uint32_t ground, uint32_t alpha)
{
    return (value * alpha + ground * (UINT8_MAX - alpha) + UINT8_MAX / 2) / UINT8_MAX;
}

/* In place, in TSR_GRAY8, TSR_GRAY16 or TSR_RGB. */
static void lay_over_gray(const tsr_image *image, alpha_plane plane)
{
    const int32_t channels = image->format == TSR_RGB ? 3 : 1;
    for (int32_t y = 0; y < image->height; y++) {
        const uint8_t *alpha = tsr_row(plane.rows, y);
        uint8_t *narrow = tsr_row(tsr_iterate(image), y);
        uint16_t *wide = tsr_row(tsr_iterate(image), y);
        for (int32_t x = 0; x < image->width; x++) {
            const uint8_t cover = alpha[(size_t)x * plane.step];
            for (int32_t i = x * channels; cover < UINT8_MAX && i < (x + 1) * channels; i++) {
                if (image->format == TSR_GRAY16)
                    wide[i] = (uint16_t)blend(wide[i], MID_GRAY * 257, cover);
                else
                    narrow[i] = (uint8_t)blend(narrow[i], MID_GRAY, cover);
            }
        }
    }
}

static void copy_over_gray(const cli_job *job, const tsr_image *source, tsr_image *copy)
{
    reserve_image(copy, source->width, source->height,
                  tsr_format_has_alpha(source->format) ? TSR_RGB : source->format);
    check(job->cpu_context, tsr_convert(job->cpu_context, source, copy));
    lay_over_gray(copy, find_alpha(job));
}

tsr_image opaque_frame(const cli_job *job)
{
    const tsr_image image = frame_in_8_bits(job);
    if (find_alpha(job).step == 0)
        return image;
    if (!is_opaque)
        copy_over_gray(job, &image, &opaque);
    is_opaque = true;
    return opaque;
}

size_t deep_channels(const cli_job *job, tsr_image channels[3])
{
    static tsr_image copies[3];
    const tsr_image *stored = NULL;
    const size_t count = stored_channels(job, &stored);
    const bool is_transparent = find_alpha(job).step > 0;
    for (size_t i = 0; i < count; i++) {
        if (is_transparent)
            copy_over_gray(job, &stored[i], &copies[i]);
        channels[i] = is_transparent ? copies[i] : stored[i];
    }
    return count;
}
