/* Pictures of which only black and not black count: masks, and edge images. */
#include "board/cli/command.h"
#include "board/cli/formats.h"
#include "board/cli/levels.h"
#include "board/cli/scale.h"

#include <math.h>
#include <string.h>

enum {
    JPEG_NOISE = 16 /* what a JPEG of nothing but black may reach */
};

tsr_image job_load_picture(const cli_job *job, const char *path, tsr_file_details **details)
{
    tsr_load_params params = TSR_LOAD_DEFAULTS;
    params.max_pixels = job->camera_params.max_pixels;
    params.unscaled = true;
    params.details = details;
    tsr_image file;
    tsr_error error;
    check_error(tsr_image_load(path, &params, &file, &error), &error);
    return file;
}

typedef struct picture {
    const tsr_image *image;          /* of one channel, or in an RGB format */
    const tsr_file_details *details; /* or NULL */
    bool heeds_alpha;                /* in a fourth channel */
} picture;

/* How far a pixel is from black, in its brightest channel; 0 if it is fully transparent. */
static double strength_at(const picture *source, int32_t x, int32_t y)
{
    const tsr_image *image = source->image;
    const tsr_file_details *details = source->details;
    if (details && details->alpha.width > 0 && value_at(&details->alpha, x, y) == 0)
        return 0;
    if (tsr_format_has_one_channel(image->format))
        return fabs(value_at(image, x, y));
    const bool has_four = tsr_format_has_alpha(image->format);
    const uint8_t *pixel = (const uint8_t *)tsr_row(tsr_iterate(image), y) + x * (has_four ? 4 : 3);
    if (has_four && source->heeds_alpha && pixel[3] == 0)
        return 0;
    const bool is_deep_color = details && details->deep_color[0].width > 0;
    double most = 0;
    for (int i = 0; i < 3; i++) {
        const double value =
            is_deep_color ? fabs(value_at(&details->deep_color[i], x, y)) : pixel[i];
        most = value > most ? value : most;
    }
    return most;
}

/* JPEG scatters faint specks around every edge, so there black reaches halfway to the brightest. */
static double black_limit(const picture *source)
{
    if (!source->details || source->details->type != TSR_FILE_JPEG)
        return 0;
    double limit = JPEG_NOISE;
    for (int32_t y = 0; y < source->image->height; y++)
        for (int32_t x = 0; x < source->image->width; x++)
            limit = fmax(limit, strength_at(source, x, y) / 2);
    return limit;
}

static void mark_all_but_black(const picture *source, tsr_image *marks)
{
    reserve_image(marks, source->image->width, source->image->height, TSR_GRAY8);
    const double limit = black_limit(source);
    for (int32_t y = 0; y < marks->height; y++) {
        uint8_t *out = tsr_row(tsr_iterate(marks), y);
        for (int32_t x = 0; x < marks->width; x++)
            out[x] = strength_at(source, x, y) > limit ? UINT8_MAX : 0;
    }
}

tsr_image job_nonzero(cli_job *job)
{
    static tsr_image marks;
    const picture frame = {&job->image, job->frame->details, frame_has_true_alpha(job)};
    if (tsr_format_is_yuv(job->image.format) || (job->image.format == TSR_GRAY8 && !frame.details))
        return job_gray(job);
    mark_all_but_black(&frame, &marks);
    return crop(&marks, job->region);
}

static void load_mask(const cli_job *job, tsr_image *mask)
{
    tsr_file_details *details = NULL;
    tsr_image file = job_load_picture(job, job->mask_path, &details);
    mark_all_but_black(&(picture){&file, details, true}, mask);
    tsr_image_free(&file);
    tsr_file_details_free(details);
}

static bool keeps_a_pixel(const tsr_image *mask)
{
    for (int32_t y = 0; y < mask->height; y++)
        if (memchr(tsr_row(tsr_iterate(mask), y), UINT8_MAX, (size_t)mask->width))
            return true;
    return false;
}

const tsr_image *job_mask(cli_job *job)
{
    static tsr_image mask;
    static tsr_image view;
    const tsr_image *image = &job->image;
    if (!job->mask_path)
        return NULL;
    if (mask.width == 0)
        load_mask(job, &mask);
    const bool fits_region = mask.width == tsr_window_width(job->region) &&
                             mask.height == tsr_window_height(job->region);
    if (!fits_region && (mask.width != image->width || mask.height != image->height))
        fail("the mask %s is %dx%d, but %s is %dx%d", job->mask_path, mask.width, mask.height,
             job->input, image->width, image->height);
    view = fits_region ? mask : crop(&mask, job->region);
    if (!keeps_a_pixel(&view))
        fail("the mask %s excludes every pixel%s; it must be white where to look", job->mask_path,
             fits_region ? "" : " of --roi");
    return &view;
}
