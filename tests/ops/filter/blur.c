/* What all the blurs must do. */
#include "tests/support/blurs.h"

#include <math.h>
#include <string.h>

/* The longest side of each kind. */
static const int32_t largest[] = {TSR_MAX_BOX_SIDE, TSR_MAX_GAUSSIAN_SIDE, TSR_MAX_CONVOLVE_SIDE,
                                  TSR_MAX_CONVOLVE_SIDE};

static const tsr_format formats[] = {TSR_GRAY8, TSR_RGB,  TSR_BGRA, TSR_GRAY8,
                                     TSR_BGR,   TSR_RGBA, TSR_GRAY8};

/* One of each driver and small kernel. */
static const struct {
    blur_kind kind;
    int32_t width, height;
} samplers[] = {{BOX, 3, 3},       {BOX, 5, 5},      {BOX, 7, 7},      {BOX, 7, 5},
                {GAUSSIAN, 3, 3},  {GAUSSIAN, 5, 5}, {GAUSSIAN, 7, 7}, {GAUSSIAN, 9, 9},
                {SEPARABLE, 5, 4}, {MATRIX, 2, 3}};

static blur sampler(random_state *random, size_t index)
{
    return random_blur(random, samplers[index].kind, samplers[index].width, samplers[index].height);
}

static void follows_the_formula_at_every_width(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 65; width++) {
        for (size_t i = 0; i < COUNT_OF(samplers); i++) {
            const blur filter = sampler(&random, i);
            check_blur_on_noise(*state, &filter, &random, width, random_between(&random, 1, 10),
                                formats[(size_t)width % COUNT_OF(formats)]);
        }
    }
}

static void takes_kernels_larger_than_the_image(void **state)
{
    static const int32_t widths[] = {1, 2, 3, 11};
    random_state random = {2};
    for (size_t i = 0; i < 4 * 4 * 3; i++) {
        blur filter = random_blur(&random, (blur_kind)(i % 4), largest[i % 4], largest[i % 4]);
        filter.border = (tsr_border)(i / 16);
        check_blur_on_noise(*state, &filter, &random, widths[i / 4 % 4],
                            random_between(&random, 1, 3), formats[i % COUNT_OF(formats)]);
    }
}

static void has_no_seams_in_wide_images(void **state)
{
    static const int32_t widths[] = {543, 700, 2051};
    random_state random = {3};
    for (size_t i = 0; i < 3 * COUNT_OF(samplers); i++) {
        const blur filter = sampler(&random, i / 3);
        check_blur_on_noise(*state, &filter, &random, widths[i % 3], 5, formats[2 - i % 3]);
    }
}

static void takes_the_longest_sides(void **state)
{
    random_state random = {4};
    const blur box = random_blur(&random, BOX, 5, 1);
    const blur matrix = random_blur(&random, MATRIX, 2, 1);
    check_blur_on_noise(*state, &box, &random, 1, TSR_MAX_SIDE, TSR_GRAY8);
    check_blur_on_noise(*state, &matrix, &random, TSR_MAX_SIDE, 1, TSR_GRAY8);
}

static void a_single_pixel_keeps_its_value(void **state)
{
    for (size_t i = 0; i < 2 * COUNT_OF(samplers); i++) {
        blur filter = {samplers[i / 2].kind,
                       samplers[i / 2].width,
                       samplers[i / 2].height,
                       .border = (tsr_border)(i % 2),
                       .weights_x = {0.25f, 0.75f},
                       .weights_y = {2, -1},
                       .weights = {0.1f, 0.2f, 0.3f, 0.4f}};
        check_stays_flat(*state, &filter, 1, 123);
    }
}

static void refuses_bad_parameters_by_name(void **state)
{
    static const struct {
        blur filter;
        const char *words;
    } cases[] = {
        {{BOX, .width = 4, .height = 3}, "width is 4; it must be odd and 1 to 255"},
        {{BOX, .width = 3, .height = 257}, "height is 257"},
        {{BOX, .width = -1, .height = 3}, "width is -1"},
        {{BOX, 3, 3, .keep_alpha = 2}, "keep_alpha is 2"},
        {{BOX, 3, 3, .border_value = 256}, "border_value is 256"},
        {{GAUSSIAN, .width = 65}, "side is 65"},
        {{GAUSSIAN, .sigma = -1}, "sigma is -1"},
        {{GAUSSIAN, .sigma = NAN}, "sigma is nan"},
        {{GAUSSIAN, .sigma = 10.5f}, "sigma is 10.5, which needs a side above 63"},
        {{MATRIX, .width = 32, .height = 1}, "width is 32"},
        {{MATRIX, .width = 1, .height = 0}, "height is 0"},
        {{MATRIX, 3, 3, .weights = {[8] = INFINITY}}, "weights[8] is inf"},
        {{MATRIX, 3, 3, .weights = {3000, -3000}}, "weights are too large"},
        {{SEPARABLE, 3, 3, .weights_y = {1, NAN}}, "weights_y[1] is nan"},
        {{SEPARABLE, 3, 3, .weights_x = {3e38f, 3e38f}}, "weights_x are too large"},
        {{SEPARABLE, 3, 3, .weights_x = {80}, .weights_y = {80}}, "weights_x times weights_y"},
    };
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image result = image_create(8, 8, TSR_GRAY8);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_window valid;
        assert_refused(*state, call_blur(*state, &cases[i].filter, &source, &result, &valid),
                       cases[i].words);
        assert_true(tsr_window_is_empty(valid) || strstr(cases[i].words, "weights"));
    }
    assert_true(image_is_untouched_at(&result, 4, 4));
    image_destroy(&result);
    image_destroy(&source);
}

static void refuses_bad_images_and_missing_weights(void **state)
{
    static const float weights[9] = {1};
    tsr_context *context = *state;
    const tsr_image gray = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image rgb = image_create(8, 8, TSR_RGB);
    const tsr_image deep = image_create(8, 8, TSR_S16);
    assert_refused(context, tsr_box_blur(context, &gray, NULL, &gray), "destination overlaps");
    assert_refused(context, tsr_box_blur(context, &gray, NULL, &rgb), "destination has the format");
    assert_refused(context, tsr_gaussian_blur(context, &deep, NULL, &gray),
                   "source has the format");
    assert_refused(context, tsr_gaussian_blur(context, NULL, NULL, &gray), "source is NULL");
    assert_refused(context, tsr_convolve(context, &gray, NULL, &rgb), "weights is NULL");
    tsr_convolve_params params = TSR_CONVOLVE_DEFAULTS;
    params.weights_x = weights;
    assert_refused(context, tsr_convolve(context, &gray, &params, &rgb), "weights_y is NULL");
    params.weights = weights;
    assert_refused(context, tsr_convolve(context, &gray, &params, &rgb), "one kind only");
    assert_int_equal(tsr_box_blur(NULL, &gray, NULL, &rgb), TSR_ERROR_INVALID);
    assert_int_equal(tsr_gaussian_blur(NULL, &gray, NULL, &rgb), TSR_ERROR_INVALID);
    assert_int_equal(tsr_convolve(NULL, &gray, NULL, &rgb), TSR_ERROR_INVALID);
    image_destroy(&deep);
    image_destroy(&rgb);
    image_destroy(&gray);
}

static void reads_a_picture_stored_bottom_up(void **state)
{
    random_state random = {8};
    const tsr_image stored = image_create(40, 9, TSR_GRAY8);
    image_fill_noise(&stored, &random);
    const tsr_image flipped = tsr_image_wrap(tsr_row(tsr_iterate(&stored), 8), 40, 9,
                                             -stored.planes[0].stride, TSR_GRAY8);
    for (size_t i = 0; i < COUNT_OF(samplers); i++) {
        const blur filter = sampler(&random, i);
        check_blur(*state, &filter, &flipped);
    }
    image_destroy(&stored);
}

static void makes_no_heap_call_after_the_first_frame(void **state)
{
    random_state random = {9};
    const tsr_image source = image_flat(90, 20, TSR_GRAY8, 0);
    for (size_t i = 0; i < COUNT_OF(samplers); i++) {
        const blur filter = sampler(&random, i);
        const tsr_image result = run_blur(*state, &filter, &source);
        const size_t calls = heap_calls();
        tsr_window valid;
        assert_ok(*state, call_blur(*state, &filter, &source, &result, &valid));
        assert_int_equal(heap_calls(), calls);
        image_destroy(&result);
    }
    image_destroy(&source);
}

/* Scratch depends on the width alone, so one row stands for a frame. */
static void needs_little_scratch_at_1080p(void **state)
{
    tsr_context_params params = TSR_CONTEXT_DEFAULTS;
    params.threads = 1;
    tsr_context *context = NULL;
    (void)state;
    assert_int_equal(tsr_context_create(&params, &context), TSR_OK);
    const tsr_image source = image_create(1920, 1, TSR_RGBA);
    for (size_t kind = 0; kind < COUNT_OF(largest); kind++) {
        const blur filter = {(blur_kind)kind, largest[kind], largest[kind],
                             .border = TSR_BORDER_CONSTANT};
        const tsr_image result = run_blur(context, &filter, &source);
        image_destroy(&result);
    }
    assert_in_range(tsr_context_scratch_bytes(context), 1, 256 << 10);
    image_destroy(&source);
    tsr_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_formula_at_every_width),
        cmocka_unit_test(takes_kernels_larger_than_the_image),
        cmocka_unit_test(has_no_seams_in_wide_images),
        cmocka_unit_test(takes_the_longest_sides),
        cmocka_unit_test(a_single_pixel_keeps_its_value),
        cmocka_unit_test(refuses_bad_parameters_by_name),
        cmocka_unit_test(refuses_bad_images_and_missing_weights),
        cmocka_unit_test(reads_a_picture_stored_bottom_up),
        cmocka_unit_test(makes_no_heap_call_after_the_first_frame),
        cmocka_unit_test(needs_little_scratch_at_1080p),
    };
    return run_on_every_backend(tests);
}
