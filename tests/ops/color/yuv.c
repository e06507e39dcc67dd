/* Conversion to NV12, NV21 and I420. */
#include "tests/support/samples.h"

#include <math.h>

/* Half of it is the rounding to a byte. */
static const double tolerance = 0.54;

typedef struct space {
    double red, blue, black, luma_levels, chroma_levels;
} space;

static const space spaces[] = {[TSR_BT601_LIMITED] = {0.299, 0.114, 16, 219, 224},
                               [TSR_BT601_FULL] = {0.299, 0.114, 0, 255, 255},
                               [TSR_BT709_LIMITED] = {0.2126, 0.0722, 16, 219, 224},
                               [TSR_BT709_FULL] = {0.2126, 0.0722, 0, 255, 255}};

/* From 0 to 1, and not clipped. Packed chroma is first made that of two rows. */
static void read_rgb(const tsr_image *image, int32_t x, int32_t y, double rgb[3])
{
    for (int32_t i = 0; i < 3; i++)
        rgb[i] = *sample_at(image, i, x, y) / 255.0;
    if (!tsr_format_is_yuv(image->format))
        return;
    const space from = spaces[image->color_space];
    const int32_t other_y = (y ^ 1) < image->height ? y ^ 1 : y;
    const double luma = (*sample_at(image, 0, x, y) - from.black) / from.luma_levels;
    const int32_t u = (*sample_at(image, 1, x, y) + *sample_at(image, 1, x, other_y) + 1) / 2;
    const int32_t v = (*sample_at(image, 2, x, y) + *sample_at(image, 2, x, other_y) + 1) / 2;
    rgb[0] = luma + 2 * (1 - from.red) * (v - 128) / from.chroma_levels;
    rgb[2] = luma + 2 * (1 - from.blue) * (u - 128) / from.chroma_levels;
    rgb[1] = (luma - from.red * rgb[0] - from.blue * rgb[2]) / (1 - from.red - from.blue);
}

static double exact_at(const tsr_image *source, space to, int32_t channel, int32_t x, int32_t y)
{
    double rgb[3];
    read_rgb(source, x < source->width ? x : x - 1, y < source->height ? y : y - 1, rgb);
    const double luma = to.red * rgb[0] + (1 - to.red - to.blue) * rgb[1] + to.blue * rgb[2];
    if (channel == 0)
        return to.black + to.luma_levels * luma;
    return 128 +
           to.chroma_levels / 2 *
               (channel == 1 ? (rgb[2] - luma) / (1 - to.blue) : (rgb[0] - luma) / (1 - to.red));
}

static void check_formula(const tsr_image *source, const tsr_image *result)
{
    const space to = spaces[result->color_space];
    const bool is_moved =
        tsr_format_is_yuv(source->format) && source->color_space == result->color_space;
    for (int32_t i = 0; i < 3 * source->width * source->height; i++) {
        const int32_t channel = i % 3, x = i / 3 % source->width, y = i / 3 / source->width;
        double exact = channel == 0 ? exact_at(source, to, 0, x, y) : 0;
        for (int32_t k = 0; channel > 0 && k < 4; k++)
            exact += exact_at(source, to, channel, (x & ~1) + k % 2, (y & ~1) + k / 2) / 4;
        if (fabs(*sample_at(result, channel, x, y) - fmin(fmax(exact, 0), 255)) >
            (is_moved ? 1e-6 : tolerance))
            fail_msg("%s in space %d to %s in %d is wrong in channel %d at (%d, %d)",
                     tsr_format_name(source->format), source->color_space,
                     tsr_format_name(result->format), result->color_space, channel, x, y);
    }
}

static void check(tsr_context *context, const tsr_image *source, tsr_format format, int32_t to)
{
    tsr_image result = image_create(source->width, source->height, format);
    tsr_image reference = image_create(source->width, source->height, format);
    result.color_space = reference.color_space = (tsr_color_space)to;
    assert_ok(context, tsr_convert(context, source, &result));
    assert_ok(reference_context(), tsr_convert(reference_context(), source, &reference));
    assert_images_equal(&result, &reference);
    if (tsr_context_backend(context) == TSR_BACKEND_SCALAR)
        check_formula(source, &result);
    image_destroy(&reference);
    image_destroy(&result);
}

static void every_source_and_pair_of_spaces_follows_the_formula(void **state)
{
    static const tsr_format sources[] = {TSR_GRAY8, TSR_RGB,  TSR_BGR,  TSR_RGBA, TSR_BGRA,
                                         TSR_NV12,  TSR_NV21, TSR_I420, TSR_YUYV, TSR_UYVY};
    static const tsr_format destinations[] = {TSR_NV12, TSR_NV21, TSR_I420};
    static const tsr_point sizes[] = {{1, 1}, {34, 2}, {37, 5}};
    random_state random = {1};
    for (size_t i = 0; i < COUNT_OF(sources) * COUNT_OF(sizes); i++) {
        tsr_image source = image_create(sizes[i % 3].x, sizes[i % 3].y, sources[i / 3]);
        image_fill_noise(&source, &random);
        for (int32_t pair = 0; pair < (tsr_format_is_yuv(source.format) ? 16 : 4); pair++) {
            source.color_space = (tsr_color_space)(pair / 4);
            check(*state, &source, destinations[(i + (size_t)pair) % 3], pair % 4);
        }
        image_destroy(&source);
    }
}

static void pure_colors_do_not_wrap(void **state)
{
    const tsr_image source = image_create(64, 2, TSR_RGB);
    for (int32_t i = 0; i < 3 * 64 * 2; i++)
        *sample_at(&source, i % 3, i / 3 % 64, i / 3 / 64) = (i / 6 >> i % 3 & 1) * 255;
    for (int32_t to = 0; to < 4; to++)
        check(*state, &source, TSR_NV12, to);
    image_destroy(&source);
}

static void grey_has_no_color_and_nothing_is_allocated_twice(void **state)
{
    const tsr_image ramp = image_create(256, 1, TSR_RGB);
    tsr_image result = image_create(256, 1, TSR_I420);
    result.color_space = TSR_BT709_FULL;
    for (int32_t i = 0; i < 3 * 256; i++)
        *sample_at(&ramp, i % 3, i / 3, 0) = (uint8_t)(i / 3);
    assert_ok(*state, tsr_convert(*state, &ramp, &result));
    const size_t calls = heap_calls();
    assert_ok(*state, tsr_convert(*state, &ramp, &result));
    assert_int_equal(heap_calls(), calls);
    for (int32_t i = 0; i < 3 * 256; i++)
        assert_int_equal(*sample_at(&result, i % 3, i / 3, 0), i % 3 ? 128 : i / 3);
    image_destroy(&result);
    image_destroy(&ramp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_source_and_pair_of_spaces_follows_the_formula),
        cmocka_unit_test(pure_colors_do_not_wrap),
        cmocka_unit_test(grey_has_no_color_and_nothing_is_allocated_twice),
    };
    return run_on_every_backend(tests);
}
