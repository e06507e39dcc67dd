#include "tests/support/images.h"

#include <math.h>

static int32_t half_width_at(const tsr_morphology_params *params, int32_t dy)
{
    const int32_t a = params->width / 2, b = params->height / 2;
    if (params->shape == TSR_SHAPE_ELLIPSE)
        return b == 0 ? 0 : (int32_t)lround(a * sqrt(1 - (double)dy * dy / b / b));
    return params->shape == TSR_SHAPE_RECTANGLE || dy == 0 ? a : 0;
}

static double naive_extreme(const tsr_image *source, const tsr_morphology_params *params,
                            bool dilates, int32_t x, int32_t y)
{
    double extreme = image_get(source, x, y);
    for (int32_t dy = -params->height / 2; dy <= params->height / 2; dy++) {
        const int32_t reach = half_width_at(params, dy);
        for (int32_t dx = -reach; dx <= reach; dx++) {
            const double value =
                image_get_bordered(source, x + dx, y + dy, params->border, params->border_value);
            if (dilates ? value > extreme : value < extreme)
                extreme = value;
        }
    }
    return extreme;
}

static void check(tsr_context *context, const tsr_image *source,
                  const tsr_morphology_params *params, bool dilates)
{
    tsr_context *contexts[2] = {context, reference_context()};
    tsr_image results[2];
    for (size_t i = 0; i < 2; i++) {
        results[i] = image_create(source->width, source->height, TSR_GRAY8);
        assert_ok(contexts[i],
                  (dilates ? tsr_dilate : tsr_erode)(contexts[i], source, params, &results[i]));
    }
    assert_images_equal(&results[0], &results[1]);
    const tsr_window valid = tsr_morphology_valid_region(source, params);
    const bool is_scalar = tsr_context_backend(context) == TSR_BACKEND_SCALAR;
    for (int32_t i = 0; is_scalar && i < source->width * source->height; i++) {
        const int32_t x = i % source->width, y = i / source->width;
        if (params->border == TSR_BORDER_UNDEFINED && !window_holds(valid, x, y))
            assert_true(image_is_untouched_at(&results[0], x, y));
        else
            assert_true(image_get(&results[0], x, y) ==
                        naive_extreme(source, params, dilates, x, y));
    }
    image_destroy(&results[0]);
    image_destroy(&results[1]);
}

static void equals_the_definition_at_every_width(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 140; width += width < 66 ? 1 : 9) {
        const tsr_image source = image_create(width, random_between(&random, 1, 16), TSR_GRAY8);
        image_fill_noise(&source, &random);
        tsr_morphology_params params = TSR_MORPHOLOGY_DEFAULTS;
        params.width = 2 * random_between(&random, 0, 7) + 1;
        params.height = 2 * random_between(&random, 0, 5) + 1;
        params.border = (tsr_border)random_between(&random, 0, 3);
        params.border_value = random_between(&random, 0, 255);
        for (params.shape = 0; params.shape <= TSR_SHAPE_ELLIPSE; params.shape++)
            check(*state, &source, &params, random_bits(&random) % 2);
        image_destroy(&source);
    }
}

static void a_dot_grows_into_the_largest_shapes(void **state)
{
    const tsr_image source = image_flat(130, 130, TSR_GRAY8, 0);
    const tsr_image result = image_create(130, 130, TSR_GRAY8);
    image_set(&source, 0, 0, 255);
    tsr_morphology_params params = TSR_MORPHOLOGY_DEFAULTS;
    params.width = params.height = TSR_MAX_MORPHOLOGY_SIDE;
    for (params.shape = 0; params.shape <= TSR_SHAPE_ELLIPSE; params.shape++) {
        assert_ok(*state, tsr_dilate(*state, &source, &params, &result));
        for (int32_t y = 0; y < 130; y++) {
            const int32_t reach = y <= 127 ? half_width_at(&params, y) : -1;
            for (int32_t x = 0; x < 130; x++)
                assert_true(image_get(&result, x, y) == (x <= reach ? 255 : 0));
        }
    }
    const size_t calls = heap_calls();
    assert_ok(*state, tsr_erode(*state, &source, NULL, &result));
    assert_int_equal(heap_calls(), calls);
    image_destroy(&result);
    image_destroy(&source);
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image source = image_flat(8, 8, TSR_GRAY8, 0);
    const tsr_image result = image_create(8, 8, TSR_GRAY8);
    tsr_morphology_params params = TSR_MORPHOLOGY_DEFAULTS;
    assert_refused(*state, tsr_erode(*state, &source, NULL, &source), "overlaps");
    params.shape = (tsr_shape)3;
    assert_refused(*state, tsr_dilate(*state, &source, &params, &result), "shape is 3");
    params.height = 257;
    assert_refused(*state, tsr_dilate(*state, &source, &params, &result), "height is 257");
    params.width = 4;
    assert_refused(*state, tsr_erode(*state, &source, &params, &result), "width is 4");
    assert_true(tsr_window_is_empty(tsr_morphology_valid_region(&source, &params)));
    assert_true(image_is_untouched_at(&result, 0, 0));
    image_destroy(&result);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_definition_at_every_width),
        cmocka_unit_test(a_dot_grows_into_the_largest_shapes),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
