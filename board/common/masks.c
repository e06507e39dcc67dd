#include "board/common/masks.h"
#include "board/common/formats.h"

#include <math.h>
#include <string.h>

enum {
    JPEG_NOISE = 16 /* what a JPEG of nothing but black may reach */
};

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

void mark_all_but_black(const picture *source, tsr_image *marks)
{
    reserve_image(marks, source->image->width, source->image->height, TSR_GRAY8);
    const double limit = black_limit(source);
    for (int32_t y = 0; y < marks->height; y++) {
        uint8_t *out = tsr_row(tsr_iterate(marks), y);
        for (int32_t x = 0; x < marks->width; x++)
            out[x] = strength_at(source, x, y) > limit ? UINT8_MAX : 0;
    }
}

static bool keeps_a_pixel(const tsr_image *mask)
{
    for (int32_t y = 0; y < mask->height; y++)
        if (memchr(tsr_row(tsr_iterate(mask), y), UINT8_MAX, (size_t)mask->width))
            return true;
    return false;
}

tsr_image mask_of_region(const tsr_image *mask, const char *mask_name, const tsr_image *frame,
                         const char *frame_name, tsr_window region)
{
    const bool fits_region =
        mask->width == tsr_window_width(region) && mask->height == tsr_window_height(region);
    if (!fits_region && (mask->width != frame->width || mask->height != frame->height))
        fail("the mask %s is %dx%d, but %s is %dx%d", mask_name, mask->width, mask->height,
             frame_name, frame->width, frame->height);
    const tsr_image view = fits_region ? *mask : crop(mask, region);
    if (keeps_a_pixel(&view))
        return view;
    fail("the mask %s excludes every pixel%s%s%s; it must be white where to look", mask_name,
         fits_region ? "" : " of ", fits_region ? "" : option_prefix, fits_region ? "" : "roi");
}
