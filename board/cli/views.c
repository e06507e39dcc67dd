/* The current frame in the forms that operations and overlays need. */
#include "board/cli/command.h"

static bool has_one_channel(const tsr_image *image)
{
    return image->format < TSR_RGB;
}

void begin_frame_views(cli_job *job)
{
    job->image = job->frame->image;
}

void end_frame_views(cli_job *job)
{
    job->image = (tsr_image){0};
}

static tsr_image crop(const tsr_image *image, tsr_window region)
{
    tsr_image view;
    tsr_error error;
    check_error(tsr_image_view(image, region, &view, &error), &error);
    return view;
}

static const tsr_image *convert(const cli_job *job, const tsr_image *source, tsr_format format,
                                tsr_image *buffer)
{
    reserve_image(buffer, source->width, source->height, format);
    check(job->cpu_context, tsr_convert(job->cpu_context, source, buffer));
    return buffer;
}

/* Cameras often store 10 or 12 bits in 16, of which little is left in the upper 8. */
static void warn_if_dim(const cli_job *job, const tsr_image *deep)
{
    static bool warned;
    tsr_extremes extremes;
    check(job->cpu_context, tsr_minmax(job->cpu_context, deep, NULL, &extremes, NULL, NULL));
    if (warned || extremes.max == 0 || extremes.max >= 1 << 12)
        return;
    warned = true;
    fprintf(stderr,
            "tarsier: the 16-bit values reach only %.0f, and %s takes their upper 8 bits; scale "
            "them to 65535 first\n",
            extremes.max, job->command->name);
}

static void narrow_gray16(const cli_job *job, const tsr_image *deep, tsr_image *gray)
{
    const int32_t white = job->frame->gray16_white;
    if (white == UINT16_MAX)
        warn_if_dim(job, deep);
    reserve_image(gray, deep->width, deep->height, TSR_GRAY8);
    for (int32_t y = 0; y < deep->height; y++) {
        const uint16_t *in = tsr_row(tsr_iterate(deep), y);
        uint8_t *out = tsr_row(tsr_iterate(gray), y);
        for (int32_t x = 0; x < deep->width; x++)
            out[x] = (uint8_t)((in[x] * UINT8_MAX + white / 2) / white);
    }
}

/* Whole frames are converted and then cropped, since a region may start between chroma samples. */
tsr_image job_gray(cli_job *job)
{
    static tsr_image buffer;
    tsr_image image = job->frame->image;
    tsr_image luma;
    if (tsr_image_luma(&image, &luma, NULL) == TSR_OK)
        return crop(&luma, job->region);
    image.color_space = TSR_BT601_FULL; /* so that packed YUV gives its stored luma too */
    if (image.format == TSR_GRAY16)
        narrow_gray16(job, &image, &buffer);
    else if (has_one_channel(&image))
        fail("%s holds %s values, but %s needs a grey or colour picture", job->input,
             tsr_format_name(image.format), job->command->name);
    else
        convert(job, &image, TSR_GRAY8, &buffer);
    return crop(&buffer, job->region);
}

tsr_image job_values(cli_job *job)
{
    const tsr_image *image = &job->frame->image;
    return has_one_channel(image) ? crop(image, job->region) : job_gray(job);
}

tsr_image job_pixels(cli_job *job)
{
    static tsr_image buffer;
    const tsr_image *image = &job->frame->image;
    if (has_one_channel(image))
        return job_gray(job);
    bool is_yuv = image->format > TSR_BGRA;
    return crop(is_yuv ? convert(job, image, TSR_RGB, &buffer) : image, job->region);
}

void reserve_between_stages(cli_job *job, tsr_image *image, int32_t width, int32_t height,
                            tsr_format format)
{
    if (tsr_context_backend(job->context) != TSR_BACKEND_OPENCL) {
        reserve_image(image, width, height, format);
    } else if (image->width != width || image->height != height || image->format != format) {
        tsr_device_image_destroy(job->context, image);
        check(job->context, tsr_device_image_create(job->context, width, height, format, image));
    }
}

tsr_image job_load_picture(const cli_job *job, const char *path)
{
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.max_pixels = job->camera_params.max_pixels;
    params.unscaled = true;
    tsr_image file;
    tsr_error error;
    check_error(tsr_image_load(path, &params, &file, &error), &error);
    return file;
}

/* 255 where a picture of one channel, or in an RGB format, is not black. */
static void mark_nonzero(const tsr_image *picture, bool heed_alpha, tsr_image *marks)
{
    reserve_image(marks, picture->width, picture->height, TSR_GRAY8);
    size_t step = tsr_plane_row_bytes(picture->format, 0, 1);
    bool has_alpha = heed_alpha && step == 4;
    for (int32_t y = 0; y < picture->height; y++) {
        const uint8_t *in = tsr_row(tsr_iterate(picture), y);
        uint8_t *out = tsr_row(tsr_iterate(marks), y);
        for (int32_t x = 0; x < picture->width; x++, in += step) {
            bool set = has_one_channel(picture) ? sample_at(picture, x, y) != 0
                                                : (in[0] | in[1] | in[2]) && (!has_alpha || in[3]);
            out[x] = set ? UINT8_MAX : 0;
        }
    }
}

tsr_image job_nonzero(cli_job *job)
{
    static tsr_image buffer;
    const tsr_image *image = &job->frame->image;
    if (image->format == TSR_GRAY8)
        return crop(image, job->region);
    if (image->format > TSR_BGRA)
        convert(job, image, TSR_GRAY8, &buffer); /* black is 16 in limited range, and becomes 0 */
    else
        mark_nonzero(image, false, &buffer);
    return crop(&buffer, job->region);
}

/* A pixel is in the mask if it is neither black nor fully transparent. */
static void load_mask(const cli_job *job, tsr_image *mask)
{
    tsr_image file = job_load_picture(job, job->mask_path);
    mark_nonzero(&file, true, mask);
    tsr_image_free(&file);
}

const tsr_image *job_mask(cli_job *job)
{
    static tsr_image mask;
    static tsr_image view;
    const tsr_image *image = &job->frame->image;
    if (!job->mask_path)
        return NULL;
    if (mask.width == 0)
        load_mask(job, &mask);
    if (mask.width == tsr_window_width(job->region) &&
        mask.height == tsr_window_height(job->region))
        return &mask;
    if (mask.width != image->width || mask.height != image->height)
        fail("the mask %s is %dx%d, but %s is %dx%d", job->mask_path, mask.width, mask.height,
             job->input, image->width, image->height);
    view = crop(&mask, job->region);
    return &view;
}

const tsr_image *job_overlay(cli_job *job)
{
    static tsr_image canvas;
    const tsr_image *image = &job->frame->image;
    if (has_one_channel(image) && image->format != TSR_GRAY8) {
        reserve_image(&canvas, image->width, image->height, TSR_RGB);
        draw_values(&canvas, image);
    } else {
        convert(job, image, TSR_RGB, &canvas);
    }
    if (!tsr_window_is_empty(job->roi))
        draw_box(&canvas, job->roi, COLOR_WHITE);
    return &canvas;
}
