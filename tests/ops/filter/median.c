#include "tests/support/images.h"

static double naive_median(const tsr_image *source, int32_t channels, int32_t sample, int32_t y,
                           const tsr_median_params *params)
{
    const int32_t side = params->side;
    double sorted[25] = {0};
    for (int32_t i = 0; i < side * side; i++) {
        const int32_t column = naive_border_index(sample / channels + i % side - side / 2,
                                                  source->width, params->border);
        const int32_t row =
            naive_border_index(y + i / side - side / 2, source->height, params->border);
        const double value = column < 0 || row < 0
                                 ? params->border_value
                                 : image_get(source, column * channels + sample % channels, row);
        int32_t place = i;
        for (; place > 0 && sorted[place - 1] > value; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = value;
    }
    return sorted[side * side / 2];
}

static void check_formula(const tsr_image *source, int32_t channels,
                          const tsr_median_params *params, const tsr_image *result)
{
    const int32_t reach = params->side / 2;
    const tsr_window valid = tsr_median_valid_region(source, params);
    for (int32_t y = 0; y < source->height; y++)
        for (int32_t sample = 0; sample < source->width * channels; sample++) {
            const int32_t x = sample / channels;
            const bool is_inner =
                x >= reach && x < source->width - reach && y >= reach && y < source->height - reach;
            assert_int_equal(window_holds(valid, x, y), is_inner);
            if (params->border == TSR_BORDER_UNDEFINED && !is_inner)
                assert_true(image_is_untouched_at(result, sample, y));
            else
                assert_int_equal(image_get(result, sample, y),
                                 naive_median(source, channels, sample, y, params));
        }
}

/* The reference answers to the formula, and every other back end to the reference. */
static void check_median(tsr_context *context, const tsr_image *source, int32_t channels,
                         const tsr_median_params *params)
{
    const tsr_image result = image_create(source->width, source->height, source->format);
    const tsr_image expected = image_create(source->width, source->height, source->format);
    assert_ok(context, tsr_median(context, source, params, &result));
    if (tsr_context_backend(context) == TSR_BACKEND_SCALAR) {
        check_formula(source, channels, params, &result);
    } else {
        assert_ok(reference_context(), tsr_median(reference_context(), source, params, &expected));
        assert_images_equal(&result, &expected);
    }
    image_destroy(&expected);
    image_destroy(&result);
}

static void each_sample_is_the_median_of_its_square(void **state)
{
    static const tsr_format formats[] = {TSR_GRAY8, TSR_GRAY16, TSR_RGB, TSR_BGRA};
    static const int32_t channels[] = {1, 1, 3, 4};
    static const int32_t sizes[][2] = {{1, 1}, {2, 7}, {9, 2}, {5, 35}, {37, 6}};
    static const tsr_border borders[] = {TSR_BORDER_REPLICATE, TSR_BORDER_REFLECT,
                                         TSR_BORDER_CONSTANT, TSR_BORDER_UNDEFINED};
    random_state random = {1};
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(sizes); i++) {
        const tsr_format format = formats[i % 4];
        const tsr_image source = image_create(sizes[i / 4][0], sizes[i / 4][1], format);
        image_fill_noise(&source, &random);
        for (size_t j = 0; j < 2 * COUNT_OF(borders); j++) {
            const tsr_median_params params = {sizeof params, j % 2 ? 5 : 3, borders[j / 2],
                                              format == TSR_GRAY16 ? 40000 : 150};
            check_median(*state, &source, channels[i % 4], &params);
        }
        image_destroy(&source);
    }
}

/* A network that is right for all zeros and ones is right for any levels, and since each row is
 * sorted first, only its count of ones matters. Square i has the digits of i in base 6 as counts.
 */
static void every_square_of_two_levels_gives_its_majority(void **state)
{
    enum {
        SQUARES = 6 * 6 * 6 * 6 * 6
    };
    const tsr_image source = image_flat(5 * SQUARES, 6, TSR_GRAY8, 0);
    const tsr_image result = image_create(5 * SQUARES, 6, TSR_GRAY8);
    static int32_t ones[SQUARES];
    for (int32_t i = 0; i < SQUARES; i++) {
        ones[i] = 0;
        for (int32_t y = 0, digits = i; y < 5; y++, digits /= 6) {
            ones[i] += digits % 6;
            for (int32_t k = 0; k < digits % 6; k++) {
                const int32_t x = 5 * i + (k * (1 + i % 4) + i / 7) % 5;
                image_set(&source, x, y, 1);
                if (y == 0) /* The square below gets the same rows. */
                    image_set(&source, x, 5, 1);
            }
        }
    }
    const tsr_median_params params = {sizeof params, .side = 5, .border = TSR_BORDER_UNDEFINED};
    assert_ok(*state, tsr_median(*state, &source, &params, &result));
    for (int32_t i = 0; i < 2 * SQUARES; i++)
        assert_int_equal(image_get(&result, 5 * (i / 2) + 2, 2 + i % 2), ones[i / 2] > 12);
    image_destroy(&result);
    image_destroy(&source);
}

static void wrong_arguments_are_refused_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image gray = image_flat(9, 9, TSR_GRAY8, 1);
    const tsr_image result = image_create(9, 9, TSR_GRAY8);
    tsr_median_params params = TSR_MEDIAN_DEFAULTS;
    assert_refused(context, tsr_median(context, &gray, &params, &gray), "overlaps");
    params.border_value = 256;
    assert_refused(context, tsr_median(context, &gray, &params, &result), "border_value is 256");
    params.side = 7;
    assert_refused(context, tsr_median(context, &gray, &params, &result), "must be 3 or 5");
    image_destroy(&result);
    image_destroy(&gray);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sample_is_the_median_of_its_square),
        cmocka_unit_test(every_square_of_two_levels_gives_its_majority),
        cmocka_unit_test(wrong_arguments_are_refused_by_name),
    };
    return run_on_every_backend(tests);
}
