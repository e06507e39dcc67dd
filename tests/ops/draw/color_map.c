#include "tests/support/images.h"

#include <math.h>

static uint32_t hex_at(const tsr_image *rgb, int32_t x)
{
    return (uint32_t)(image_get(rgb, 3 * x, 0) * 65536 + image_get(rgb, 3 * x + 1, 0) * 256 +
                      image_get(rgb, 3 * x + 2, 0));
}

static void check_own_map(tsr_context *context, tsr_format format, int32_t width)
{
    static const tsr_color stops[] = {{0, 255, 10, 255}, {255, 0, 10, 0}};
    const tsr_color_map_params map = {sizeof map, .stops = stops, .stop_count = 2};
    const int32_t channels = tsr_format_has_alpha(format) ? 4 : 3;
    const bool is_swapped = format == TSR_BGR || format == TSR_BGRA;
    const tsr_image levels = image_create(width, 3, TSR_GRAY8),
                    colors = image_create(width, 3, format);
    image_fill_noise(&levels, &(random_state){1});
    assert_ok(context, tsr_color_map(context, &levels, &map, &colors));
    for (int32_t i = 0; i < width * 3; i++) {
        const double level = image_get(&levels, i % width, i / width);
        const double expected[] = {is_swapped ? 10 : level, 255 - level, is_swapped ? level : 10,
                                   255 - level};
        for (int32_t c = 0; c < channels; c++)
            assert_int_equal(image_get(&colors, i % width * channels + c, i / width), expected[c]);
    }
    image_destroy(&colors);
    image_destroy(&levels);
}

static void levels_lie_between_their_stops_in_every_format(void **state)
{
    check_own_map(*state, TSR_RGB, 531);
    check_own_map(*state, TSR_BGR, 7);
    check_own_map(*state, TSR_RGBA, 32);
    check_own_map(*state, TSR_BGRA, 45);
}

static double brightness_of(int32_t level, tsr_color_map_kind kind)
{
    const tsr_color_map_params map = {sizeof map, .map = kind};
    const tsr_color color = tsr_color_map_at((uint8_t)level, &map);
    assert_int_equal(color.alpha, 255);
    return 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue;
}

static void the_first_three_maps_get_brighter_all_the_way(void **state)
{
    (void)state;
    for (int32_t kind = TSR_COLOR_MAP_HEAT; kind <= TSR_COLOR_MAP_GRAY; kind++)
        for (int32_t level = 4; level < 256; level++)
            assert_true(brightness_of(level, (tsr_color_map_kind)kind) >
                        brightness_of(level - 4, (tsr_color_map_kind)kind));
    assert_true(brightness_of(128, TSR_COLOR_MAP_SIGNED) == 0);
    assert_true(brightness_of(255, TSR_COLOR_MAP_PALETTE) == 0);
    const tsr_color_map_params lone = {sizeof lone, .stops = &(tsr_color){0}, .stop_count = 1};
    assert_int_equal(tsr_color_map_at(9, &lone).alpha, 0);
}

static void scores_are_warm_edges_blue_and_nan_black(void **state)
{
    const double values[] = {16, 0, (double)NAN, -16, 1, HUGE_VAL};
    const tsr_image scores = image_from(6, 1, TSR_F32, values),
                    colors = image_create(6, 1, TSR_RGB);
    assert_ok(*state, tsr_color_scores(*state, &scores, NULL, &colors));
    assert_true(hex_at(&colors, 0) == 0xffffff && hex_at(&colors, 5) == 0xffffff);
    assert_true(hex_at(&colors, 1) == 0 && hex_at(&colors, 2) == 0);
    assert_true(image_get(&colors, 3 * 3 + 2, 0) > 3 * image_get(&colors, 3 * 3, 0));
    const tsr_color_map_params map = {sizeof map, .map = TSR_COLOR_MAP_SIGNED};
    assert_int_equal(image_get(&colors, 4 * 3 + 1, 0), tsr_color_map_at(192, &map).green);
    image_destroy(&colors);
    image_destroy(&scores);
}

static void gradients_show_direction_as_hue_and_length_as_brightness(void **state)
{
    const tsr_image dx = image_from(4, 1, TSR_S16, (double[]){100, -100, 50, 0});
    const tsr_image dy = image_flat(4, 1, TSR_S16, 0), colors = image_create(4, 1, TSR_RGB);
    const tsr_color_field_params params = {sizeof params, 100};
    static const uint32_t expected[] = {0xff3333, 0x33ffff, 0x801a1a, 0};
    assert_ok(*state, tsr_color_gradients(*state, &dx, &dy, &params, &colors));
    for (int32_t x = 0; x < 4; x++)
        assert_int_equal(hex_at(&colors, x), expected[x]);
    image_destroy(&colors);
    image_destroy(&dy);
    image_destroy(&dx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_lie_between_their_stops_in_every_format),
        cmocka_unit_test(the_first_three_maps_get_brighter_all_the_way),
        cmocka_unit_test(scores_are_warm_edges_blue_and_nan_black),
        cmocka_unit_test(gradients_show_direction_as_hue_and_length_as_brightness),
    };
    return run_on_every_backend(tests);
}
