#include "tests/support/images.h"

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
    const double centre = fmin(fmax((i + 0.5) * ratio - 0.5, 0), from - 1);
    return fmax(1 - fabs(centre - pixel), 0);
}

static double exact_sample(const tsr_image *source, const tsr_image *result, int32_t sample,
                           int32_t y, int32_t method)
{
    const int32_t channels = (int32_t)tsr_image_bytes(1, 1, source->format);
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
    const int32_t samples = (int32_t)tsr_image_bytes(width, 1, source->format);
    for (int32_t i = 0; tsr_context_backend(context) == TSR_BACKEND_SCALAR && i < samples * height;
         i++)
        assert_true(fabs(image_get(&result, i % samples, i / samples) -
                         exact_sample(source, &result, i % samples, i / samples, method)) < 0.53);
    image_destroy(&reference);
    image_destroy(&result);
}

static void is_the_rounded_exact_value_at_every_width(void **state)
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

static void white_stays_white_between_the_extreme_sizes(void **state)
{
    static const int32_t sizes[][4] = {{TSR_MAX_SIDE, 1, 1, 2},
                                       {1, TSR_MAX_SIDE, 2, 1},
                                       {TSR_MAX_SIDE, 1, TSR_MAX_SIDE - 1, 1},
                                       {2, 1, 1, TSR_MAX_SIDE}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const tsr_image source = image_flat(sizes[i][0], sizes[i][1], TSR_GRAY8, 255);
        const tsr_image white = image_flat(sizes[i][2], sizes[i][3], TSR_GRAY8, 255);
        for (int32_t method = TSR_RESIZE_BILINEAR; method <= TSR_RESIZE_AREA; method++) {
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
    assert_int_equal(all, UINT64_C(0x2645a84958aa3ba5));
}

static void refuses_bad_arguments_and_allocates_only_once(void **state)
{
    const tsr_image source = image_flat(50, 40, TSR_GRAY8, 9);
    const tsr_image colour = image_create(8, 8, TSR_RGB);
    const tsr_image result = resized(*state, &source, 33, 21, TSR_RESIZE_BILINEAR);
    const tsr_resize_params params = {sizeof params, (tsr_resize_method)2};
    assert_refused(*state, tsr_resize(*state, &source, &params, &result), "method is 2");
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
        cmocka_unit_test(is_the_rounded_exact_value_at_every_width),
        cmocka_unit_test(white_stays_white_between_the_extreme_sizes),
        cmocka_unit_test(gives_the_same_bits_on_every_machine),
        cmocka_unit_test(refuses_bad_arguments_and_allocates_only_once),
    };
    return run_on_every_backend(tests);
}
