#include "tests/support/sampling.h"

#include <math.h>

const tsr_format sampled_formats[SAMPLED_FORMAT_COUNT] = {
    TSR_GRAY8, TSR_RGB, TSR_NV12, TSR_BGRA, TSR_I420, TSR_GRAY16, TSR_BGR, TSR_NV21, TSR_RGBA};

/* One channel of one plane. */
typedef struct channel {
    tsr_image samples; /* all of the plane's, as grey */
    int32_t width, index, count;
    bool is_chroma;
    double border;
} channel;

/* Pure red, which is Y 81, U 90 and V 240, or black. */
void choose_sampling(sampling *how, tsr_format format, random_state *random)
{
    const int32_t white = format == TSR_GRAY16 ? 65535 : 255;
    how->interpolation =
        random_between(random, 0, 3) ? TSR_INTERPOLATE_BILINEAR : TSR_INTERPOLATE_NEAREST;
    how->border = random_between(random, 0, 2) ? TSR_BORDER_CONSTANT : TSR_BORDER_REPLICATE;
    how->color = (tsr_color){random_between(random, 0, 1) * white, 0, 0, 7};
}

static double border_of(tsr_format format, tsr_color color, int32_t sample)
{
    const bool is_swapped = format == TSR_BGR || format == TSR_BGRA;
    if (tsr_format_is_rgb(format))
        return sample == 3 ? color.alpha : sample == (is_swapped ? 2 : 0) ? color.red : 0;
    if (!tsr_format_is_yuv(format))
        return round(0.299 * color.red);
    static const double yuv[2][3] = {{16, 128, 128}, {81, 90, 240}};
    return yuv[color.red > 0][format == TSR_NV21 && sample > 0 ? 3 - sample : sample];
}

static channel channel_of(const tsr_image *image, int32_t plane, int32_t index, tsr_color color)
{
    const tsr_format format = image->format;
    const bool is_deep = format == TSR_GRAY16;
    const int32_t width = plane ? (image->width + 1) / 2 : image->width;
    const int32_t samples =
        (int32_t)tsr_plane_row_bytes(format, plane, image->width) / (1 + is_deep);
    const tsr_image view = {samples, tsr_plane_rows(format, plane, image->height),
                            is_deep ? TSR_GRAY16 : TSR_GRAY8, .planes = {image->planes[plane]}};
    return (channel){
        view, width, index, samples / width, plane > 0, border_of(format, color, plane + index)};
}

static double level_at(const channel *from, tsr_border border, double x, double y)
{
    const double column = fmin(fmax(x, 0), from->width - 1);
    const double row = fmin(fmax(y, 0), from->samples.height - 1);
    if (border == TSR_BORDER_CONSTANT && (column != x || row != y))
        return from->border;
    return image_get(&from->samples, (int32_t)column * from->count + from->index, (int32_t)row);
}

static double interpolate(const channel *from, const sampling *how, double x, double y)
{
    if (!isfinite(x) || !isfinite(y))
        return from->border;
    const double steps = how->interpolation == TSR_INTERPOLATE_NEAREST ? 1 : 32;
    x = floor(x * steps + 0.5) / steps;
    y = floor(y * steps + 0.5) / steps;
    const double left = floor(x), top = floor(y), a = x - left, b = y - top;
    return floor(0.5 + (1 - a) * (1 - b) * level_at(from, how->border, left, top) +
                 a * (1 - b) * level_at(from, how->border, left + 1, top) +
                 (1 - a) * b * level_at(from, how->border, left, top + 1) +
                 a * b * level_at(from, how->border, left + 1, top + 1));
}

static void check_sample(const channel *from, const sampling *how, int32_t x, int32_t y,
                         double found)
{
    const double scale = from->is_chroma ? 2 : 1, shift = (scale - 1) / 2;
    double place[2] = {x * scale + shift, y * scale + shift};
    how->move(how->geometry, place);
    double expected = 0;
    for (int32_t i = 0; i < 4; i++) {
        expected =
            interpolate(from, how, (place[0] - shift) / scale + (i & 1 ? -1 : 1) * how->tolerance,
                        (place[1] - shift) / scale + (i & 2 ? -1 : 1) * how->tolerance);
        if (expected == found)
            return;
    }
    fail_msg("%d,%d in a plane of %d channels comes from %g,%g: it is %g, not %g", x, y,
             from->count, place[0], place[1], found, expected);
}

void assert_sampled(const tsr_image *source, const sampling *how, const tsr_image *result)
{
    for (int32_t plane = 0; plane < tsr_format_planes(source->format); plane++) {
        const channel to = channel_of(result, plane, 0, how->color);
        for (int32_t index = 0; index < to.count; index++) {
            const channel from = channel_of(source, plane, index, how->color);
            for (int32_t y = 0; y < to.samples.height; y++)
                for (int32_t x = 0; x < to.width; x++)
                    check_sample(&from, how, x, y, image_get(&to.samples, x * to.count + index, y));
        }
    }
}
