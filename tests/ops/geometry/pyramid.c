#include "tests/support/images.h"

static void check_level(const tsr_image *source, const tsr_pyramid_params *params,
                        const tsr_image *level)
{
    static const int32_t weights[5] = {1, 4, 6, 4, 1};
    assert_int_equal(level->width, (source->width + 1) / 2);
    assert_int_equal(level->height, (source->height + 1) / 2);
    for (int32_t y = 0; y < level->height; y++) {
        for (int32_t x = 0; x < level->width; x++) {
            int32_t sum = 128;
            for (int32_t i = 0; i < 25; i++)
                sum += weights[i % 5] * weights[i / 5] *
                       (int32_t)image_get_bordered(source, 2 * x - 2 + i % 5, 2 * y - 2 + i / 5,
                                                   params->border, params->border_value);
            assert_int_equal(image_get(level, x, y), sum / 256);
        }
    }
}

static void equals_the_formula_at_every_width_and_border(void **state)
{
    random_state random = {1};
    for (int32_t width = 1; width <= 70; width++) {
        for (int32_t border = 0; border < TSR_BORDER_UNDEFINED; border++) {
            const int32_t height = random_between(&random, 1, 9);
            const tsr_image source = image_create(width, height, TSR_GRAY8);
            const tsr_image half = image_create((width + 1) / 2, (height + 1) / 2, TSR_GRAY8);
            const tsr_pyramid_params params = {sizeof params, (tsr_border)border, 255 - width};
            image_fill_noise(&source, &random);
            assert_ok(*state, tsr_pyramid_down(*state, &source, &params, &half));
            check_level(&source, &params, &half);
            image_destroy(&half);
            image_destroy(&source);
        }
    }
}

static void a_pyramid_holds_every_level_and_is_rebuilt_without_the_heap(void **state)
{
    random_state random = {2};
    const tsr_pyramid_params params = TSR_PYRAMID_DEFAULTS;
    const tsr_image source = image_flat(131, 37, TSR_GRAY8, 255);
    tsr_pyramid *pyramid = NULL;
    assert_ok(*state, tsr_pyramid_create(*state, 131, 37, TSR_MAX_LEVELS, &pyramid));
    assert_ok(*state, tsr_pyramid_build(*state, &source, NULL, pyramid));
    assert_int_equal(image_get(tsr_pyramid_level(pyramid, TSR_MAX_LEVELS - 1), 0, 0), 255);

    const size_t calls = heap_calls();
    image_fill_noise(&source, &random);
    assert_ok(*state, tsr_pyramid_build(*state, &source, NULL, pyramid));
    assert_ok(*state, tsr_pyramid_build(*state, tsr_pyramid_level(pyramid, 0), NULL, pyramid));
    assert_int_equal(heap_calls(), calls);
    assert_images_equal(tsr_pyramid_level(pyramid, 0), &source);
    for (int32_t i = 1; i < TSR_MAX_LEVELS; i++)
        check_level(tsr_pyramid_level(pyramid, i - 1), &params, tsr_pyramid_level(pyramid, i));
    assert_null(tsr_pyramid_level(pyramid, TSR_MAX_LEVELS));
    assert_null(tsr_pyramid_level(pyramid, -1));
    tsr_pyramid_destroy(pyramid);
    image_destroy(&source);
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image source = image_flat(9, 8, TSR_GRAY8, 0);
    tsr_image view;
    assert_int_equal(tsr_image_view(&source, (tsr_window){0, 0, 5, 4}, &view, NULL), TSR_OK);
    assert_refused(*state, tsr_pyramid_down(*state, &source, NULL, &view), "overlaps");
    assert_refused(*state, tsr_pyramid_down(*state, &source, NULL, &source), "must be 5x4");
    const tsr_pyramid_params params = {sizeof params, TSR_BORDER_UNDEFINED, 0};
    assert_refused(*state, tsr_pyramid_down(*state, &source, &params, &view), "border");

    tsr_pyramid *pyramid = NULL;
    assert_refused(*state, tsr_pyramid_create(*state, 9, 8, 17, &pyramid), "levels is 17");
    assert_refused(*state, tsr_pyramid_create(*state, 0, 8, 2, &pyramid), "width is 0");
    assert_refused(*state, tsr_pyramid_build(*state, &source, NULL, pyramid), "pyramid is NULL");
    assert_ok(*state, tsr_pyramid_create(*state, 8, 8, 2, &pyramid));
    assert_refused(*state, tsr_pyramid_build(*state, &source, NULL, pyramid), "size 8x8");
    tsr_pyramid_destroy(pyramid);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_formula_at_every_width_and_border),
        cmocka_unit_test(a_pyramid_holds_every_level_and_is_rebuilt_without_the_heap),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
