#include "tests/support/naive_sobel.h"

#include <math.h>

typedef struct gradients {
    tsr_image dx, dy;
} gradients;

static gradients run_sobel(tsr_context *context, const tsr_image *source,
                           const tsr_sobel_params *params)
{
    const tsr_format format = params->gradient == 7 ? TSR_S32 : TSR_S16;
    const gradients result = {image_create(source->width, source->height, format),
                              image_create(source->width, source->height, format)};
    assert_ok(context, tsr_sobel(context, source, params, &result.dx, &result.dy));
    return result;
}

static void destroy_gradients(const gradients *result)
{
    image_destroy(&result->dx);
    image_destroy(&result->dy);
}

static void check_against_formula(tsr_context *context, const tsr_image *source,
                                  const tsr_sobel_params *params)
{
    const gradients result = run_sobel(context, source, params);
    const tsr_window valid = tsr_sobel_valid_region(source, params);
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            if (params->border == TSR_BORDER_UNDEFINED && !window_holds(valid, x, y)) {
                assert_true(image_is_untouched_at(&result.dx, x, y));
                assert_true(image_is_untouched_at(&result.dy, x, y));
                continue;
            }
            const naive_gradient expected = naive_sobel_at(source, x, y, params->gradient,
                                                           params->border, params->border_value);
            assert_true(image_get(&result.dx, x, y) == expected.x);
            assert_true(image_get(&result.dy, x, y) == expected.y);
        }
    }
    destroy_gradients(&result);
}

static void equals_the_formula_at_every_width_size_and_border(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 65; width++) {
        const tsr_image source = image_create(width, 1 + width * 7 % 11, TSR_GRAY8);
        image_fill_noise(&source, &random);
        tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
        params.border = (tsr_border)(width % 4);
        params.border_value = random_between(&random, 0, 255);
        for (params.gradient = 3; params.gradient <= 7; params.gradient += 2)
            check_against_formula(*state, &source, &params);
        image_destroy(&source);
    }
}

static void works_on_images_smaller_than_the_kernel(void **state)
{
    random_state random = {2};
    tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    params.gradient = 7;
    params.border_value = 200;
    for (int32_t i = 0; i < 3 * 3 * 4; i++) {
        const tsr_image source = image_create(1 + i % 3, 1 + i / 3 % 3, TSR_GRAY8);
        image_fill_noise(&source, &random);
        params.border = (tsr_border)(i / 9);
        check_against_formula(*state, &source, &params);
        image_destroy(&source);
    }
}

static void a_full_step_peaks_at_163200(void **state)
{
    const tsr_image step = image_flat(9, 9, TSR_GRAY8, 0);
    for (int32_t i = 0; i < 9 * 4; i++)
        image_set(&step, 5 + i % 4, i / 4, 255);
    tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    params.gradient = 7;
    const gradients result = run_sobel(*state, &step, &params);
    double peak = 0;
    for (int32_t i = 0; i < 9 * 9; i++)
        peak = fmax(peak, image_get(&result.dx, i % 9, i / 9));
    assert_true(peak == 163200);
    destroy_gradients(&result);
    image_destroy(&step);
}

static void reads_a_picture_stored_bottom_up(void **state)
{
    random_state random = {3};
    const tsr_image stored = image_create(40, 9, TSR_GRAY8);
    image_fill_noise(&stored, &random);
    const tsr_image flipped = tsr_image_wrap(tsr_row(tsr_iterate(&stored), 8), 40, 9,
                                             -stored.planes[0].stride, TSR_GRAY8);
    const tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    check_against_formula(*state, &flipped, &params);
    image_destroy(&stored);
}

static void takes_the_longest_sides(void **state)
{
    random_state random = {4};
    const tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    for (int32_t tall = 0; tall < 2; tall++) {
        const tsr_image source =
            image_create(tall ? 1 : TSR_MAX_SIDE, tall ? TSR_MAX_SIDE : 1, TSR_GRAY8);
        image_fill_noise(&source, &random);
        const gradients actual = run_sobel(*state, &source, &params);
        const int32_t x = tall ? 0 : TSR_MAX_SIDE - 2;
        const int32_t y = tall ? TSR_MAX_SIDE - 2 : 0;
        const naive_gradient expected = naive_sobel_at(&source, x, y, 3, params.border, 0);
        assert_true(image_get(&actual.dx, x, y) == expected.x);
        assert_true(image_get(&actual.dy, x, y) == expected.y);
        destroy_gradients(&actual);
        image_destroy(&source);
    }
}

static void refuses_bad_arguments_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 1);
    const gradients out = {image_create(8, 8, TSR_S16), image_create(8, 8, TSR_S16)};
    tsr_sobel_params params = TSR_SOBEL_DEFAULTS;

    params.gradient = 4;
    assert_refused(context, tsr_sobel(context, &source, &params, &out.dx, &out.dy),
                   "gradient is 4; it must be 3, 5 or 7");
    assert_true(tsr_window_is_empty(tsr_sobel_valid_region(&source, &params)));
    params.gradient = 7;
    assert_refused(context, tsr_sobel(context, &source, &params, &out.dx, &out.dy),
                   "dx has the format s16; it must be s32");
    params.border_value = 256;
    assert_refused(context, tsr_sobel(context, &source, &params, &out.dx, &out.dy), "border_value");
    assert_refused(context, tsr_sobel(context, &source, NULL, &out.dx, &out.dx), "dy overlaps dx");
    assert_refused(context, tsr_sobel(context, &source, NULL, &out.dx, NULL), "dy is NULL");
    assert_int_equal(tsr_sobel(NULL, &source, NULL, &out.dx, &out.dy), TSR_ERROR_INVALID);
    assert_true(image_is_untouched_at(&out.dx, 0, 0));
    destroy_gradients(&out);
    image_destroy(&source);
}

static void makes_no_heap_call_after_the_first_frame(void **state)
{
    random_state random = {5};
    const tsr_image source = image_flat(90, 40, TSR_GRAY8, 0);
    const tsr_sobel_params params = TSR_SOBEL_DEFAULTS;
    const gradients out = run_sobel(*state, &source, &params);
    const size_t calls = heap_calls();
    image_fill_noise(&source, &random);
    assert_ok(*state, tsr_sobel(*state, &source, &params, &out.dx, &out.dy));
    assert_int_equal(heap_calls(), calls);
    destroy_gradients(&out);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_formula_at_every_width_size_and_border),
        cmocka_unit_test(works_on_images_smaller_than_the_kernel),
        cmocka_unit_test(a_full_step_peaks_at_163200),
        cmocka_unit_test(reads_a_picture_stored_bottom_up),
        cmocka_unit_test(takes_the_longest_sides),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(makes_no_heap_call_after_the_first_frame),
    };
    return run_on_every_backend(tests);
}
