#include "board/cli/command.h"
#include "board/cli/levels.h"
#include "board/cli/output.h"
#include "board/cli/sampling.h"

static int32_t new_width, new_height; /* 0 without --resize */
static int32_t quarter_turns;
static bool resizes_after_turn, flips_before_turn;
static bool gray, equalizes, uses_clahe;
static tsr_clahe_params clahe = TSR_CLAHE_DEFAULTS;

/* The words of --method: after the first, in the order of tsr_resize_method. */
static enum {
    BEST_METHOD,
    FIRST_METHOD
} method;

static bool parse_resize(const char *text)
{
    resizes_after_turn = option_given("rotate");
    return parse_size_option(text, &new_width, &new_height);
}

static bool parse_rotate(const char *text)
{
    int32_t degrees = 0;
    if (!parse_integers(text, "", &degrees) || degrees < 0 || degrees > 270)
        return false;
    quarter_turns = degrees / 90;
    flips_before_turn = option_given("flip");
    resizes_after_turn = false;
    return degrees % 90 == 0;
}

static const cli_option options[] = {
    {"resize", "WxH", "scale to this size, 1 to 65535 a side", .parse = parse_resize,
     PARSED_INTO(new_width)},
    {"rotate", "90|180|270", "turn clockwise; this, --resize and --flip act in the order given",
     .parse = parse_rotate, PARSED_INTO(quarter_turns)},
    {"method", "auto|bilinear|area|nearest", "of --resize; auto is area, or bilinear to enlarge",
     .choice = &method},
    {"gray", NULL, "leave out the colour", .flag = &gray},
    {"equalize", NULL, "spread the brightness evenly over all levels", .flag = &equalizes},
    {"clahe", NULL, "the same in each of 8x8 tiles", .flag = &uses_clahe},
    {"clip-limit", "FACTOR", "the most that --clahe raises contrast; 0 for no limit",
     .real = &clahe.clip_limit, .most = 256, .slider = {0, 40, 0.5}},
    {0},
};

static void configure(cli_job *job)
{
    forbid_together("equalize", "clahe");
    if (option_given("clip-limit") && !uses_clahe)
        fail_usage("--clip-limit needs --clahe");
    if (option_given("method") && new_width == 0)
        fail_usage("--method needs --resize");
    if ((uint64_t)new_width * (uint64_t)new_height > job->camera_params.max_pixels)
        fail_usage("--resize %dx%d has too many pixels; --max-pixels raises the limit", new_width,
                   new_height);
    /* The source flips before all else. A quarter turn and then a mirror image is the same mirror
     * image and then the opposite turn. */
    const tsr_camera_flip flip = job->camera_params.flip;
    if (!flips_before_turn && (flip == TSR_CAMERA_FLIP_H || flip == TSR_CAMERA_FLIP_V))
        quarter_turns = (4 - quarter_turns) % 4;
}

static bool keeps_depth(const cli_job *job, tsr_format format)
{
    if (option_given("scale") || equalizes || uses_clahe)
        return false;
    if (format == TSR_GRAY16)
        return !job->output || output_holds_gray16(job);
    const bool mixes_values = new_width > 0 && (int)method != FIRST_METHOD + TSR_RESIZE_NEAREST;
    return !mixes_values && (!job->output || job_output_type(job) == TSR_FILE_NPY);
}

/* Depth, YUV and alpha stay, unless a step or the output cannot take them. */
static tsr_image choose_source(cli_job *job)
{
    tsr_image channels[3];
    const size_t deep_count = job_deep_channels(job, channels);
    if ((deep_count == 1 || (deep_count > 0 && gray)) && keeps_depth(job, channels->format))
        return job_values(job);
    if (gray)
        return job_gray(job);
    const tsr_file_type type = job->output ? job_output_type(job) : TSR_FILE_Y4M;
    if (tsr_format_is_yuv(job->image.format) && (type == TSR_FILE_Y4M || type == TSR_FILE_JPEG))
        return job_colors(job);
    return !job->output || output_holds_alpha(job) ? job_pixels_with_alpha(job) : job_pixels(job);
}

/* Each step keeps its result from frame to frame. */
static const tsr_image *reserve_like(tsr_image *room, const tsr_image *image, int32_t width,
                                     int32_t height)
{
    reserve_image(room, width, height, image->format);
    room->color_space = image->color_space;
    return room;
}

static tsr_image converted(tsr_context *context, tsr_image image, tsr_format format,
                           tsr_image *room)
{
    reserve_image(room, image.width, image.height, format);
    room->color_space = image.color_space;
    check(context, tsr_convert(context, &image, room));
    return *room;
}

/* The size is that before the turn. */
static tsr_image resized(tsr_context *context, tsr_image image)
{
    static tsr_image room;
    const bool exchanges_sides = resizes_after_turn && quarter_turns % 2 == 1;
    const int32_t width = exchanges_sides ? new_height : new_width;
    const int32_t height = exchanges_sides ? new_width : new_height;
    /* Bilinear enlarges best, but aliases below half size. */
    const bool grows = width > image.width || height > image.height;
    const bool suits_bilinear = grows && 2 * width >= image.width && 2 * height >= image.height;
    tsr_resize_params params = TSR_RESIZE_DEFAULTS;
    params.method = suits_bilinear ? TSR_RESIZE_BILINEAR : TSR_RESIZE_AREA;
    if (method != BEST_METHOD)
        params.method = (tsr_resize_method)(method - FIRST_METHOD);
    const tsr_image from = as_sampled(&image);
    const tsr_image to = as_sampled(reserve_like(&room, &image, width, height));
    check(context, tsr_resize(context, &from, &params, &to));
    return room;
}

static tsr_image turned(tsr_context *context, tsr_image image)
{
    static const tsr_orientation turns[] = {TSR_UPRIGHT, TSR_ROTATE_90, TSR_ROTATE_180,
                                            TSR_ROTATE_270};
    static tsr_image room;
    const bool exchanges_sides = quarter_turns % 2 == 1;
    const tsr_orient_params params = {sizeof params, turns[quarter_turns]};
    reserve_like(&room, &image, exchanges_sides ? image.height : image.width,
                 exchanges_sides ? image.width : image.height);
    check(context, tsr_orient(context, &image, &params, &room));
    return room;
}

static void equalize(tsr_context *context, const tsr_image *source, const tsr_image *destination)
{
    check(context, uses_clahe ? tsr_clahe(context, source, &clahe, destination)
                              : tsr_equalize(context, source, destination));
}

/* Adding the same to red, green and blue changes the brightness and keeps the colour. `before` and
 * `after` are used up. */
static void shift_brightness(tsr_context *context, const tsr_image *rgb, const tsr_image *before,
                             const tsr_image *after)
{
    static tsr_image rise;
    const tsr_image *fall = before, *channel = after;
    reserve_like(&rise, after, after->width, after->height);
    check(context, tsr_subtract(context, after, before, NULL, &rise));
    check(context, tsr_subtract(context, before, after, NULL, fall));
    for (tsr_channel each = TSR_CHANNEL_RED; each <= TSR_CHANNEL_BLUE; each++) {
        const tsr_channel_params params = {sizeof params, each};
        check(context, tsr_extract_channel(context, rgb, &params, channel));
        check(context, tsr_add(context, channel, &rise, NULL, channel));
        check(context, tsr_subtract(context, channel, fall, NULL, channel));
        check(context, tsr_insert_channel(context, channel, &params, rgb));
    }
}

/* The conversion puts the grey into the frame's own range. */
static void replace_luma(tsr_context *context, const tsr_image *yuv, tsr_image levels)
{
    static tsr_image colorless;
    levels.color_space = yuv->color_space;
    converted(context, levels, yuv->format, &colorless);
    tsr_image luma;
    check(context, tsr_image_luma(&colorless, &luma, NULL));
    check(context, tsr_insert_channel(context, &luma, NULL, yuv));
}

/* In place. */
static void equalize_brightness(tsr_context *context, const tsr_image *image)
{
    static tsr_image before, after;
    if (image->format == TSR_GRAY8) {
        equalize(context, image, image);
        return;
    }
    converted(context, *image, TSR_GRAY8, &before);
    equalize(context, &before, reserve_like(&after, &before, image->width, image->height));
    if (tsr_format_is_yuv(image->format))
        replace_luma(context, image, after);
    else
        shift_brightness(context, image, &before, &after);
}

static tsr_image apply_steps(tsr_context *context, tsr_image image)
{
    static tsr_image planar;
    if (image.format == TSR_YUYV || image.format == TSR_UYVY)
        image = converted(context, image, TSR_I420, &planar);
    if (new_width > 0)
        image = resized(context, image);
    image = turned(context, image); /* without a turn this is a copy, which may be changed */
    if (equalizes || uses_clahe)
        equalize_brightness(context, &image);
    return image;
}

static void process(cli_job *job)
{
    const tsr_image source = choose_source(job);
    if (!equalizes && !uses_clahe)
        refuse_losing_units(job, &source);
    tsr_image result = source;
    while (timed_run(job))
        result = apply_steps(job->context, source);
    summarize(job, "%dx%d %s", result.width, result.height, tsr_format_name(result.format));
    if (job->result) {
        json_put_integer(job->result, "output_width", result.width);
        json_put_integer(job->result, "output_height", result.height);
    }
    if (job->draws)
        job_write(job, &result, 1);
}

const cli_command convert_command = {
    .name = "convert",
    .summary = "Resize, turn, flip or equalise, or change the type of file",
    .example = "drive.mp4 --rotate 90 --resize 360x640 -o upright.mp4",
    .output = "the picture or video",
    .is_filter = true,
    .takes = TAKES_FRAMES,
    .options = {options},
    .configure = configure,
    .process = process,
};
