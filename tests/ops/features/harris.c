#include "tests/support/naive_scores.h"

#include <math.h>

static tsr_image score_source(tsr_context *context, const tsr_image *source,
                              const tsr_harris_params *params)
{
    const tsr_image scores = image_create(source->width, source->height, TSR_F32);
    assert_ok(context, tsr_harris(context, source, params, &scores));
    return scores;
}

static tsr_image score_gradients(tsr_context *context, const tsr_image *dx, const tsr_image *dy,
                                 const tsr_harris_params *params)
{
    const tsr_image scores = image_create(dx->width, dx->height, TSR_F32);
    assert_ok(context, tsr_harris_from_gradients(context, dx, dy, params, &scores));
    return scores;
}

/* Each score is right to a few roundings of its own terms, which is stricter than of the peak. */
static void check_scores(const tsr_image *scores, const tsr_image *dx, const tsr_image *dy,
                         const tsr_harris_params *params, tsr_window valid)
{
    const double scale = params->scale == TSR_HARRIS_SCALE_AUTO
                             ? pow(naive_gradient_norm(params->gradient, params->block), -4)
                             : (double)params->scale;
    for (int32_t y = 0; y < scores->height; y++) {
        for (int32_t x = 0; x < scores->width; x++) {
            if (params->border == TSR_BORDER_UNDEFINED && !window_holds(valid, x, y)) {
                assert_true(image_is_untouched_at(scores, x, y));
                continue;
            }
            const naive_tensor t = naive_tensor_at(dx, dy, x, y, params->block, params->border);
            const double trace_squared = (t.a + t.b) * (t.a + t.b);
            const double expected = t.a * t.b - t.c * t.c - (double)params->k * trace_squared;
            assert_true(fabs(image_get(scores, x, y) / scale - expected) <= 5e-7 * trace_squared);
        }
    }
}

static void check_source(tsr_context *context, const tsr_image *source,
                         const tsr_harris_params *params)
{
    const tsr_image scores = score_source(context, source, params);
    const tsr_image reference = score_source(reference_context(), source, params);
    assert_images_equal(&scores, &reference);
    /* The bits being equal, the slow formula need meet only the scalar path's. */
    if (tsr_context_backend(context) == TSR_BACKEND_SCALAR) {
        tsr_image dx;
        tsr_image dy;
        naive_gradients(source, params->gradient, params->border, params->border_value, &dx, &dy);
        check_scores(&scores, &dx, &dy, params, tsr_harris_valid_region(source, params));
        image_destroy(&dx);
        image_destroy(&dy);
    }
    image_destroy(&reference);
    image_destroy(&scores);
}

static void check_gradients(tsr_context *context, const tsr_image *dx, const tsr_image *dy,
                            const tsr_harris_params *params)
{
    const tsr_image scores = score_gradients(context, dx, dy, params);
    const tsr_image reference = score_gradients(reference_context(), dx, dy, params);
    assert_images_equal(&scores, &reference);
    check_scores(&scores, dx, dy, params, tsr_harris_from_gradients_valid_region(dx, params));
    image_destroy(&reference);
    image_destroy(&scores);
}

/* Counts through the nine pairs of sizes and the four borders. */
static tsr_harris_params params_number(int32_t number)
{
    tsr_harris_params params = TSR_HARRIS_DEFAULTS;
    params.block = 3 + 2 * (number % 3);
    params.gradient = 3 + 2 * (number / 3 % 3);
    params.border = (tsr_border)(number / 9 % 4);
    params.border_value = number * 37 % 256;
    return params;
}

static void check_noise(tsr_context *context, int32_t width, int32_t height,
                        const tsr_harris_params *params, random_state *random)
{
    const tsr_image source = image_create(width, height, TSR_GRAY8);
    image_fill_noise(&source, random);
    check_source(context, &source, params);
    image_destroy(&source);
}

static void equals_the_formula_for_every_size_and_border(void **state)
{
    random_state random = {1};
    for (int32_t number = 0; number < 36; number++) {
        const tsr_harris_params params = params_number(number);
        check_noise(*state, 30 + number, 17, &params, &random);
        check_noise(*state, 1 + number % 4, 1 + number % 5, &params, &random);
    }
}

static void stays_inside_rows_of_every_width(void **state)
{
    random_state random = {2};
    for (int32_t width = 1; width <= 65; width++) {
        tsr_harris_params params = params_number(random_between(&random, 0, 35));
        params.gradient = 3;
        check_noise(*state, width, 10, &params, &random);
    }
}

static void stripes_of_the_steepest_edges_wrap_no_sum(void **state)
{
    const tsr_image source = image_create(40, 12, TSR_GRAY8);
    for (int32_t number = 0; number < 9; number++) {
        const tsr_harris_params params = params_number(number);
        for (int32_t i = 0; i < 40 * 12; i++)
            image_set(&source, i % 40, i / 40, i % 40 / (params.gradient / 2 + 1) % 2 ? 255 : 0);
        check_source(*state, &source, &params);
    }
    image_destroy(&source);
}

static void scores_gradients_of_any_value(void **state)
{
    random_state random = {3};
    for (int32_t number = 0; number < 36; number++) {
        tsr_harris_params params = params_number(number);
        params.scale = 1e-10f;
        const tsr_format format = number % 2 ? TSR_S32 : TSR_S16;
        const int32_t width = 1 + number * 5 % 47;
        const tsr_image dx = image_create(width, 9, format);
        const tsr_image dy = image_create(width, 9, format);
        image_fill_noise(&dx, &random);
        image_fill_noise(&dy, &random);
        check_gradients(*state, &dx, &dy, &params);
        image_destroy(&dx);
        image_destroy(&dy);
    }
}

static void the_most_negative_gradients_wrap_no_sum(void **state)
{
    tsr_harris_params params = TSR_HARRIS_DEFAULTS;
    params.block = 7;
    const tsr_image narrow = image_flat(20, 8, TSR_S16, INT16_MIN);
    const tsr_image wide = image_flat(20, 8, TSR_S32, INT32_MIN);
    check_gradients(*state, &narrow, &narrow, &params);
    check_gradients(*state, &wide, &wide, &params);
    image_destroy(&narrow);
    image_destroy(&wide);
}

/* The formula leaves room for rounding, and no command takes gradients through tests/cross. */
static void gives_the_same_bits_on_every_machine(void **state)
{
    random_state random = {6};
    uint64_t all = 0;
    for (int32_t number = 0; number < 18; number++) {
        const tsr_harris_params params = params_number(number);
        const tsr_format format = number % 2 ? TSR_S32 : TSR_S16;
        const tsr_image inputs[] = {image_create(51, 9, TSR_GRAY8), image_create(51, 9, format),
                                    image_create(51, 9, format)};
        for (size_t i = 0; i < COUNT_OF(inputs); i++)
            image_fill_noise(&inputs[i], &random);
        const tsr_image scores[] = {score_source(*state, &inputs[0], &params),
                                    score_gradients(*state, &inputs[1], &inputs[2], &params)};
        for (size_t i = 0; i < COUNT_OF(scores); i++) {
            all = 31 * all + image_digest(&scores[i]);
            image_destroy(&scores[i]);
        }
        for (size_t i = 0; i < COUNT_OF(inputs); i++)
            image_destroy(&inputs[i]);
    }
    assert_int_equal(all, UINT64_C(0xff41672037e9c59b));
}

static void scores_not_above_the_threshold_become_zero(void **state)
{
    random_state random = {4};
    const tsr_image source = image_create(45, 20, TSR_GRAY8);
    image_fill_shapes(&source, &random);
    tsr_harris_params params = TSR_HARRIS_DEFAULTS;
    const tsr_image all = score_source(*state, &source, &params);
    const float thresholds[] = {(float)image_get(&all, 20, 10), 0, -1e-6f, 1e-42f, -1e-42f};
    for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
        params.threshold = thresholds[i];
        const tsr_image kept = score_source(*state, &source, &params);
        for (int32_t pixel = 0; pixel < 45 * 20; pixel++) {
            const double score = image_get(&all, pixel % 45, pixel / 45);
            assert_true(image_get(&kept, pixel % 45, pixel / 45) ==
                        (score > (double)params.threshold ? score : 0));
        }
        image_destroy(&kept);
    }
    image_destroy(&all);
    image_destroy(&source);
}

static void refuses_bad_arguments_by_name(void **state)
{
    tsr_context *context = *state;
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 1);
    const tsr_image narrow = image_flat(8, 8, TSR_S16, 1);
    const tsr_image wide = image_flat(8, 8, TSR_S32, 1);
    const tsr_image scores = image_create(8, 8, TSR_F32);
    const struct {
        int32_t block;
        float k, scale, threshold;
        const char *words;
    } cases[] = {
        {4, 0.04f, 1, 0, "block is 4; it must be 3, 5 or 7"},
        {3, NAN, 1, 0, "k is nan"},
        {3, -0.04f, 1, 0, "k is -0.04"},
        {3, 0.04f, 0, 0, "scale is 0"},
        {3, 0.04f, INFINITY, 0, "scale is inf"},
        {3, 0.04f, 1, NAN, "threshold is nan"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsr_harris_params params = TSR_HARRIS_DEFAULTS;
        params.block = cases[i].block;
        params.k = cases[i].k;
        params.scale = cases[i].scale;
        params.threshold = cases[i].threshold;
        assert_refused(context, tsr_harris(context, &source, &params, &scores), cases[i].words);
        assert_refused(context, tsr_harris_from_gradients(context, &wide, &wide, &params, &scores),
                       cases[i].words);
    }
    assert_refused(context, tsr_harris_from_gradients(context, &narrow, &wide, NULL, &scores),
                   "dy has the format s32; it must be s16");
    tsr_image over_dy = wide;
    over_dy.format = TSR_F32;
    assert_refused(context, tsr_harris_from_gradients(context, &wide, &wide, NULL, &over_dy),
                   "scores overlaps");
    assert_true(image_is_untouched_at(&scores, 0, 0));
    image_destroy(&scores);
    image_destroy(&wide);
    image_destroy(&narrow);
    image_destroy(&source);
}

static void makes_no_heap_call_after_the_first_frame(void **state)
{
    random_state random = {5};
    const tsr_image source = image_flat(90, 40, TSR_GRAY8, 0);
    const tsr_image gradient = image_flat(90, 40, TSR_S16, 0);
    const tsr_image scores = score_source(*state, &source, NULL);
    assert_ok(*state, tsr_harris_from_gradients(*state, &gradient, &gradient, NULL, &scores));
    const size_t calls = heap_calls();
    image_fill_noise(&source, &random);
    image_fill_noise(&gradient, &random);
    assert_ok(*state, tsr_harris(*state, &source, NULL, &scores));
    assert_ok(*state, tsr_harris_from_gradients(*state, &gradient, &gradient, NULL, &scores));
    assert_int_equal(heap_calls(), calls);
    image_destroy(&scores);
    image_destroy(&gradient);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_formula_for_every_size_and_border),
        cmocka_unit_test(stays_inside_rows_of_every_width),
        cmocka_unit_test(stripes_of_the_steepest_edges_wrap_no_sum),
        cmocka_unit_test(scores_gradients_of_any_value),
        cmocka_unit_test(the_most_negative_gradients_wrap_no_sum),
        cmocka_unit_test(gives_the_same_bits_on_every_machine),
        cmocka_unit_test(scores_not_above_the_threshold_become_zero),
        cmocka_unit_test(refuses_bad_arguments_by_name),
        cmocka_unit_test(makes_no_heap_call_after_the_first_frame),
    };
    return run_on_every_backend(tests);
}
