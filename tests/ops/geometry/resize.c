#include "tests/support/samples.h"

#include <math.h>

static tsr_image resized(tsr_context *context, const tsr_image *source, int32_t width,
                         int32_t height, int32_t method)
{
    const tsr_resize_params params = {sizeof params, (tsr_resize_method)method};
    const tsr_image result = image_create(width, height, source->format);
    assert_ok(context, tsr_resize(context, source, &params, &result));
    return result;
}

/* The share that source pixel `pixel` has in destination pixel `i`, along one axis. */
static double share(int32_t pixel, int32_t i, int32_t from, int32_t to, int32_t method)
{
    const double ratio = (double)from / to;
    if (method == TSR_RESIZE_AREA)
        return fmax(fmin(pixel + 1, (i + 1) * ratio) - fmax(pixel, i * ratio), 0) / ratio;
    if (method == TSR_RESIZE_NEAREST)
        return pixel == (2 * i + 1) * from / (2 * to);
    const double centre = fmin(fmax((i + 0.5) * ratio - 0.5, 0), from - 1);
    return fmax(1 - fabs(centre - pixel), 0);
}

static int32_t channels_of(const tsr_image *image)
{
    return image->format == TSR_GRAY16 ? 1 : (int32_t)tsr_image_bytes(1, 1, image->format);
}

static double exact_sample(const tsr_image *source, const tsr_image *result, int32_t sample,
                           int32_t y, int32_t method)
{
    const int32_t channels = channels_of(source);
    double sum = 0;
    for (int32_t row = 0; row < source->height; row++) {
        const double down = share(row, y, source->height, result->height, method);
        for (int32_t column = 0; down > 0 && column < source->width; column++)
            sum += down * share(column, sample / channels, source->width, result->width, method) *
                   image_get(source, column * channels + sample % channels, row);
    }
    return sum;
}

static void check(tsr_context *context, const tsr_image *source, int32_t width, int32_t height,
                  int32_t method)
{
    const tsr_image result = resized(context, source, width, height, method);
    const tsr_image reference = resized(reference_context(), source, width, height, method);
    assert_images_equal(&result, &reference);
    const int32_t samples = width * channels_of(source);
    /* Bilinear on 8 bits rounds its rows' weights to 256ths, which can move a result by a half. */
    const bool rounds_weights =
        method == TSR_RESIZE_BILINEAR && source->format != TSR_GRAY16 && source->height > 1;
    const double limit = rounds_weights ? 1 : 0.53;
    for (int32_t i = 0; tsr_context_backend(context) == TSR_BACKEND_SCALAR && i < samples * height;
         i++)
        assert_true(fabs(image_get(&result, i % samples, i / samples) -
                         exact_sample(source, &result, i % samples, i / samples, method)) < limit);
    image_destroy(&reference);
    image_destroy(&result);
}

static void follows_the_exact_value_at_every_width(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_BGR, TSR_GRAY8, TSR_RGBA, TSR_GRAY8};
    random_state random = {1};
    for (int32_t width = 1; width <= 65; width++) {
        const int32_t height = random_between(&random, 1, 5);
        const bool halves = width % 5 == 0;
        const tsr_image source =
            image_create(halves ? 2 * width : random_between(&random, 1, 50),
                         halves ? 2 * height : random_between(&random, 1, 9), formats[width % 5]);
        image_fill_noise(&source, &random);
        check(*state, &source, width, height, width % 2);
        image_destroy(&source);
    }
}

/* Each ratio across lies at or just past a limit of the lookups. */
static void so_does_each_ratio_across(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_RGB, TSR_RGBA};
    static const int32_t widths[] = {1,  20, 63,  64,  66,  67,  68,  79,
                                     86, 87, 100, 127, 128, 136, 137, 200};
    random_state random = {5};
    for (size_t i = 0; i < 3 * COUNT_OF(widths); i++) {
        const tsr_image source = image_create(widths[i / 3], 1, formats[i % 3]);
        image_fill_noise(&source, &random);
        check(*state, &source, 33, 2, TSR_RESIZE_AREA);
        check(*state, &source, 33, 2, TSR_RESIZE_BILINEAR);
        image_destroy(&source);
    }
}

/* The last of each three is just past what three taps can cover. */
static void so_does_half_of_an_odd_side(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_RGB, TSR_RGBA};
    static const int32_t widths[] = {73, 75, 76}, heights[] = {5, 7, 8};
    random_state random = {6};
    for (size_t i = 0; i < 27; i++) {
        const tsr_image source = image_create(widths[i % 3], heights[i / 3 % 3], formats[i / 9]);
        image_fill_noise(&source, &random);
        check(*state, &source, 37, 3, TSR_RESIZE_AREA);
        image_destroy(&source);
    }
}

/* Around the sizes at which a row gains a group of samples. */
static void so_does_half_of_any_grey_width(void **state)
{
    random_state random = {7};
    for (int32_t width = 28; width < 70; width++) {
        const tsr_image source = image_create(width, 5, TSR_GRAY8);
        image_fill_noise(&source, &random);
        check(*state, &source, width / 2, 2, TSR_RESIZE_AREA);
        check(*state, &source, (width + 1) / 2, 3, TSR_RESIZE_AREA);
        image_destroy(&source);
    }
}

static void so_do_16_bits_and_the_nearest_pixel(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY16, TSR_GRAY8, TSR_RGB, TSR_BGRA};
    random_state random = {3};
    for (int32_t i = 0; i < 48; i++) {
        const int32_t width = random_between(&random, 1, 70), height = i % 5 + 1;
        const tsr_image source = image_create(width, height, formats[i % 2 ? i / 2 % 4 : 0]);
        image_fill_noise(&source, &random);
        const int32_t new_width = random_between(&random, 1, 70);
        check(*state, &source, new_width, random_between(&random, 1, 7),
              i % 2 ? TSR_RESIZE_NEAREST : i / 2 % 2);
        image_destroy(&source);
    }
}

static tsr_image channel_of(const tsr_image *yuv, int32_t channel)
{
    const int32_t shift = channel > 0;
    const tsr_image gray =
        image_create((yuv->width + shift) >> shift, (yuv->height + shift) >> shift, TSR_GRAY8);
    for (int32_t y = 0; y < gray.height; y++)
        for (int32_t x = 0; x < gray.width; x++)
            image_set(&gray, x, y, *sample_at(yuv, channel, x << shift, y << shift));
    return gray;
}

static void each_channel_of_yuv_is_scaled_as_grey_is(void **state)
{
    static const tsr_format formats[] = {TSR_NV12, TSR_NV21, TSR_I420};
    static const tsr_point sizes[] = {{38, 6}, {51, 7}, {90, 17}, {1, 1}};
    random_state random = {4};
    for (int32_t i = 0; i < 36; i++) {
        const tsr_point size = sizes[i / 9];
        const tsr_image source = image_create(76 + i / 18, 12 - i / 18, formats[i % 3]);
        image_fill_noise(&source, &random);
        const tsr_image result = resized(*state, &source, size.x, size.y, i / 3 % 3);
        for (int32_t channel = 0; channel < 3; channel++) {
            const tsr_image before = channel_of(&source, channel);
            const tsr_image after = channel_of(&result, channel);
            const tsr_image expected =
                resized(*state, &before, after.width, after.height, i / 3 % 3);
            assert_images_equal(&after, &expected);
            image_destroy(&expected);
            image_destroy(&after);
            image_destroy(&before);
        }
        image_destroy(&result);
        image_destroy(&source);
    }
}

static void white_stays_white_between_the_extreme_sizes(void **state)
{
    static const int32_t sizes[][4] = {{TSR_MAX_SIDE, 1, 1, 2},
                                       {1, TSR_MAX_SIDE, 2, 1},
                                       {TSR_MAX_SIDE, 1, TSR_MAX_SIDE - 1, 1},
                                       {2, 1, 1, TSR_MAX_SIDE}};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        const int32_t *size = sizes[i / 2];
        const tsr_format format = i % 2 ? TSR_GRAY16 : TSR_GRAY8;
        const tsr_image source = image_flat(size[0], size[1], format, i % 2 ? 65535 : 255);
        const tsr_image white = image_flat(size[2], size[3], format, i % 2 ? 65535 : 255);
        for (int32_t method = TSR_RESIZE_BILINEAR; method <= TSR_RESIZE_NEAREST; method++) {
            const tsr_image result = resized(*state, &source, white.width, white.height, method);
            assert_images_equal(&result, &white);
            image_destroy(&result);
        }
        image_destroy(&white);
        image_destroy(&source);
    }
}

/* The formula leaves room for rounding, and no command takes this through tests/cross. */
static void gives_the_same_bits_on_every_machine(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_RGB, TSR_BGRA};
    static const tsr_point sizes[] = {{65, 23}, {97, 31}, {7, 5}, {201, 67}, {50, 90}};
    random_state random = {2};
    uint64_t all = 0;
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        const tsr_image source = image_create(130, 46, formats[f]);
        image_fill_noise(&source, &random);
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            for (int32_t method = TSR_RESIZE_BILINEAR; method <= TSR_RESIZE_AREA; method++) {
                const tsr_image result = resized(*state, &source, sizes[i].x, sizes[i].y, method);
                all = 31 * all + image_digest(&result);
                image_destroy(&result);
            }
        }
        image_destroy(&source);
    }
    assert_int_equal(all, UINT64_C(0x5857a5c9c2ac0a68));
}

static void refuses_bad_arguments_and_allocates_only_once(void **state)
{
    const tsr_image source = image_flat(50, 40, TSR_GRAY8, 9);
    const tsr_image colour = image_create(8, 8, TSR_RGB);
    const tsr_image result = resized(*state, &source, 33, 21, TSR_RESIZE_BILINEAR);
    const tsr_resize_params params = {sizeof params, (tsr_resize_method)3};
    assert_refused(*state, tsr_resize(*state, &source, &params, &result), "method is 3");
    assert_refused(*state, tsr_resize(*state, &source, NULL, &colour), "it must be gray8");
    assert_refused(*state, tsr_resize(*state, &source, NULL, &source), "overlaps");
    const size_t calls = heap_calls();
    assert_ok(*state, tsr_resize(*state, &source, NULL, &result));
    assert_int_equal(heap_calls(), calls);
    image_destroy(&result);
    image_destroy(&colour);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_exact_value_at_every_width),
        cmocka_unit_test(so_does_each_ratio_across),
        cmocka_unit_test(so_does_half_of_an_odd_side),
        cmocka_unit_test(so_does_half_of_any_grey_width),
        cmocka_unit_test(so_do_16_bits_and_the_nearest_pixel),
        cmocka_unit_test(each_channel_of_yuv_is_scaled_as_grey_is),
        cmocka_unit_test(white_stays_white_between_the_extreme_sizes),
        cmocka_unit_test(gives_the_same_bits_on_every_machine),
        cmocka_unit_test(refuses_bad_arguments_and_allocates_only_once),
    };
    return run_on_every_backend(tests);
}
