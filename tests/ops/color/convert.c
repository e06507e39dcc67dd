#include "tests/support/images.h"

#include <math.h>

static const tsr_format sources[] = {TSR_GRAY8, TSR_RGB,  TSR_BGR,  TSR_RGBA, TSR_BGRA,
                                     TSR_NV12,  TSR_NV21, TSR_I420, TSR_YUYV, TSR_UYVY};
static const tsr_format destinations[] = {TSR_GRAY8, TSR_RGB, TSR_BGR, TSR_RGBA, TSR_BGRA};

/* Half of it is the rounding to a byte. */
static const double tolerance = 0.58;

typedef struct color {
    double red, green, blue, alpha, gray;
} color;

static double byte_at(const tsr_image *image, int32_t plane, int32_t x, int32_t y)
{
    return ((const uint8_t *)image->planes[plane].data)[y * image->planes[plane].stride + x];
}

static color color_of_yuv(double luma, double u, double v, tsr_color_space space)
{
    const bool limited = space == TSR_BT601_LIMITED || space == TSR_BT709_LIMITED;
    const bool bt601 = space == TSR_BT601_LIMITED || space == TSR_BT601_FULL;
    const double kr = bt601 ? 0.299 : 0.2126;
    const double kb = bt601 ? 0.114 : 0.0722;
    const double gray = limited ? (luma - 16) * 255 / 219 : luma;
    const double chroma_scale = limited ? 255.0 / 224 : 1;
    const double red = gray + 2 * (1 - kr) * (v - 128) * chroma_scale;
    const double blue = gray + 2 * (1 - kb) * (u - 128) * chroma_scale;
    return (color){red, (gray - kr * red - kb * blue) / (1 - kr - kb), blue, 255, gray};
}

static color yuv_pixel(const tsr_image *image, int32_t x, int32_t y)
{
    const tsr_color_space space = image->color_space;
    const int32_t pair = x / 2;
    if (image->format == TSR_I420)
        return color_of_yuv(byte_at(image, 0, x, y), byte_at(image, 1, pair, y / 2),
                            byte_at(image, 2, pair, y / 2), space);
    if (image->format == TSR_NV12 || image->format == TSR_NV21) {
        const int32_t u = image->format == TSR_NV21;
        return color_of_yuv(byte_at(image, 0, x, y), byte_at(image, 1, 2 * pair + u, y / 2),
                            byte_at(image, 1, 2 * pair + 1 - u, y / 2), space);
    }
    const int32_t u = image->format == TSR_YUYV;
    return color_of_yuv(byte_at(image, 0, 2 * x + 1 - u, y), byte_at(image, 0, 4 * pair + u, y),
                        byte_at(image, 0, 4 * pair + u + 2, y), space);
}

static color pixel(const tsr_image *image, int32_t x, int32_t y)
{
    const tsr_format format = image->format;
    if (tsr_format_is_yuv(format))
        return yuv_pixel(image, x, y);
    if (format == TSR_GRAY8) {
        const double gray = byte_at(image, 0, x, y);
        return (color){gray, gray, gray, 255, gray};
    }
    const int32_t channels = format == TSR_RGBA || format == TSR_BGRA ? 4 : 3;
    const int32_t red = format == TSR_BGR || format == TSR_BGRA ? 2 : 0;
    color result = {byte_at(image, 0, x * channels + red, y),
                    byte_at(image, 0, x * channels + 1, y),
                    byte_at(image, 0, x * channels + 2 - red, y),
                    channels == 4 ? byte_at(image, 0, x * channels + 3, y) : 255, 0};
    result.gray = 0.299 * result.red + 0.587 * result.green + 0.114 * result.blue;
    return result;
}

static bool is_near(double actual, double exact)
{
    return fabs(actual - fmin(fmax(exact, 0), 255)) <= tolerance;
}

static bool matches(color actual, color exact, tsr_format format)
{
    if (format == TSR_GRAY8)
        return is_near(actual.gray, exact.gray);
    const bool has_alpha = format == TSR_RGBA || format == TSR_BGRA;
    return is_near(actual.red, exact.red) && is_near(actual.green, exact.green) &&
           is_near(actual.blue, exact.blue) && (!has_alpha || actual.alpha == exact.alpha);
}

static void check_conversion(tsr_context *context, const tsr_image *source, const tsr_image *result)
{
    const tsr_image reference = image_create(source->width, source->height, result->format);
    assert_ok(context, tsr_convert(context, source, result));
    assert_ok(reference_context(), tsr_convert(reference_context(), source, &reference));
    assert_images_equal(result, &reference);
    for (int32_t y = 0; y < source->height; y++)
        for (int32_t x = 0; x < source->width; x++)
            if (!matches(pixel(result, x, y), pixel(source, x, y), result->format))
                fail_msg("%s to %s in space %d is wrong at (%d, %d)",
                         tsr_format_name(source->format), tsr_format_name(result->format),
                         source->color_space, x, y);
    image_destroy(&reference);
}

static void every_pair_of_formats_follows_the_formula(void **state)
{
    static const int32_t sizes[][2] = {{1, 1}, {2, 3}, {33, 2}, {67, 5}};
    random_state random = {1};
    for (size_t i = 0; i < COUNT_OF(sources) * COUNT_OF(sizes); i++) {
        const int32_t *size = sizes[i % COUNT_OF(sizes)];
        tsr_image source = image_create(size[0], size[1], sources[i / COUNT_OF(sizes)]);
        image_fill_noise(&source, &random);
        for (size_t j = 0; j < COUNT_OF(destinations); j++) {
            const tsr_image result = image_create(size[0], size[1], destinations[j]);
            for (int32_t space = 0; space < (tsr_format_is_yuv(source.format) ? 4 : 1); space++) {
                source.color_space = (tsr_color_space)space;
                check_conversion(*state, &source, &result);
            }
            image_destroy(&result);
        }
        image_destroy(&source);
    }
}

/* The largest sums come from the corners of the cube. These rows also lie without padding. */
static void extreme_colors_do_not_wrap(void **state)
{
    static uint8_t in[70 * 4 * 4];
    static uint8_t out[70 * 4 * 3];
    random_state random = {2};
    for (size_t i = 0; i < sizeof in; i++)
        in[i] = random_bits(&random) & 1 ? 255 : 0;
    for (size_t i = 0; i < COUNT_OF(sources) * 8; i++) {
        tsr_image source = tsr_image_wrap(in, 70, 4, 0, sources[i / 8]);
        source.color_space = (tsr_color_space)(i % 4);
        const tsr_image result = tsr_image_wrap(out, 70, 4, 0, i % 8 < 4 ? TSR_GRAY8 : TSR_BGR);
        check_conversion(*state, &source, &result);
    }
}

static void grey_survives_a_round_trip(void **state)
{
    const tsr_image ramp = image_create(256, 1, TSR_GRAY8);
    const tsr_image colored = image_create(256, 1, TSR_BGR);
    const tsr_image back = image_create(256, 1, TSR_GRAY8);
    for (int32_t x = 0; x < 256; x++)
        image_set(&ramp, x, 0, x);
    assert_ok(*state, tsr_convert(*state, &ramp, &colored));
    assert_ok(*state, tsr_convert(*state, &colored, &back));
    assert_images_equal(&back, &ramp);
    image_destroy(&ramp);
    image_destroy(&colored);
    image_destroy(&back);
}

static void the_same_format_is_a_copy(void **state)
{
    random_state random = {3};
    for (tsr_format format = TSR_GRAY8; tsr_format_planes(format) > 0; format++) {
        const tsr_image source = image_create(37, 9, format);
        const tsr_image copy = image_create(37, 9, format);
        image_fill_noise(&source, &random);
        assert_ok(*state, tsr_convert(*state, &source, &copy));
        assert_images_equal(&copy, &source);
        image_destroy(&source);
        image_destroy(&copy);
    }
}

static void reads_views_and_pictures_stored_bottom_up(void **state)
{
    random_state random = {4};
    const tsr_image stored = image_create(50, 8, TSR_I420);
    image_fill_noise(&stored, &random);
    tsr_image flipped = stored;
    for (int32_t i = 0; i < 3; i++) {
        flipped.planes[i].data = tsr_row(tsr_iterate_plane(&stored, i), i == 0 ? 7 : 3);
        flipped.planes[i].stride = -stored.planes[i].stride;
    }
    tsr_image view;
    assert_int_equal(tsr_image_view(&flipped, (tsr_window){6, 2, 47, 7}, &view, NULL), TSR_OK);
    const tsr_image result = image_create(view.width, view.height, TSR_RGB);
    check_conversion(*state, &view, &result);
    image_destroy(&result);
    image_destroy(&stored);
}

static void refuses_bad_arguments_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image rgb = image_create(8, 8, TSR_RGB);
    const tsr_image floats = image_create(8, 8, TSR_F32);
    const tsr_image small = image_create(8, 7, TSR_GRAY8);
    const tsr_image limited = image_create(8, 8, TSR_YUYV);
    tsr_image other = image_create(8, 8, TSR_YUYV);

    assert_refused(context, tsr_convert(context, NULL, &rgb), "source is NULL");
    assert_refused(context, tsr_convert(context, &rgb, NULL), "destination is NULL");
    assert_refused(context, tsr_convert(context, &rgb, &rgb), "destination overlaps");
    assert_refused(context, tsr_convert(context, &rgb, &small), "destination has the size 8x7");
    assert_refused(context, tsr_convert(context, &rgb, &other), "destination has the format yuyv");
    assert_refused(context, tsr_convert(context, &floats, &rgb), "source has the format f32");
    other.color_space = TSR_BT709_FULL;
    assert_refused(context, tsr_convert(context, &limited, &other), "color_space");
    other.color_space = (tsr_color_space)4;
    assert_refused(context, tsr_convert(context, &other, &rgb), "color_space is 4");
    assert_int_equal(tsr_convert(NULL, &limited, &rgb), TSR_ERROR_INVALID);
    assert_true(image_is_untouched_at(&rgb, 0, 0));
    image_destroy(&rgb);
    image_destroy(&floats);
    image_destroy(&small);
    image_destroy(&limited);
    image_destroy(&other);
}

static void makes_no_heap_call_after_the_first_frame(void **state)
{
    const tsr_image source = image_create(90, 40, TSR_NV12);
    const tsr_image result = image_create(90, 40, TSR_RGB);
    assert_ok(*state, tsr_convert(*state, &source, &result));
    const size_t calls = heap_calls();
    assert_ok(*state, tsr_convert(*state, &source, &result));
    assert_int_equal(heap_calls(), calls);
    image_destroy(&source);
    image_destroy(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_formats_follows_the_formula),
        cmocka_unit_test(extreme_colors_do_not_wrap),
        cmocka_unit_test(grey_survives_a_round_trip),
        cmocka_unit_test(the_same_format_is_a_copy),
        cmocka_unit_test(reads_views_and_pictures_stored_bottom_up),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(makes_no_heap_call_after_the_first_frame),
    };
    return run_on_every_backend(tests);
}
