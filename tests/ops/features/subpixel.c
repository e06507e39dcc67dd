#include "tests/support/images.h"

#include <math.h>
#include <string.h>

/* Four squares of a slightly blurred chessboard, turned by `angle` about where they meet. */
static tsr_image saddle(double centre_x, double centre_y, double angle)
{
    const tsr_image image = image_create(40, 24, TSR_GRAY8);
    const double cosine = cos(angle), sine = sin(angle);
    for (int32_t y = 0; y < image.height; y++) {
        for (int32_t x = 0; x < image.width; x++) {
            const double u = (x - centre_x) * cosine + (y - centre_y) * sine;
            const double v = (y - centre_y) * cosine - (x - centre_x) * sine;
            image_set(&image, x, y, round(128 + 110 * tanh(u) * tanh(v)));
        }
    }
    return image;
}

static void finds_where_squares_meet(void **state)
{
    random_state random = {1};
    for (int32_t i = 0; i < 12; i++) {
        const float x = random_float(&random, 12, 28), y = random_float(&random, 10, 13);
        const tsr_image source = saddle((double)x, (double)y, 0.13 * i);
        tsr_subpixel_params params = TSR_SUBPIXEL_DEFAULTS;
        params.window = 9 + 4 * (i % 3);
        tsr_corner corner = {roundf(x) + 1, roundf(y) - 1, 7};
        assert_ok(*state, tsr_subpixel(*state, &source, &params, &corner, 1));
        assert_true(hypotf(corner.x - x, corner.y - y) < 0.05f && corner.score == 7);
        image_destroy(&source);
    }
}

static void leaves_points_on_flat_ground_and_straight_edges(void **state)
{
    const tsr_image source = image_flat(40, 24, TSR_GRAY8, 50);
    for (int32_t y = 0; y < source.height; y++)
        image_set(&source, 30, y, 200);
    tsr_corner corners[2] = {{8.25f, 9, 0}, {29, 12.5f, 0}};
    assert_ok(*state, tsr_subpixel(*state, &source, NULL, corners, 2));
    assert_true(corners[0].x == 8.25f && corners[0].y == 9);
    assert_true(corners[1].x == 29 && corners[1].y == 12.5f);
    image_destroy(&source);
}

static void gives_the_same_bits_at_any_size_and_stays_inside(void **state)
{
    random_state random = {2};
    for (int32_t width = 1; width <= 45; width += 2) {
        const tsr_image source = image_create(width, random_between(&random, 1, 30), TSR_GRAY8);
        image_fill_noise(&source, &random);
        const tsr_subpixel_params params = {sizeof params, width == 45 ? 63 : 3 + width / 4 * 2, 4,
                                            0};
        const float right = (float)(width - 1), bottom = (float)(source.height - 1);
        tsr_corner corners[8] = {{0, 0, 0}, {right, bottom, 0}}, expected[8];
        for (size_t i = 2; i < 8; i++)
            corners[i] =
                (tsr_corner){random_float(&random, 0, right), random_float(&random, 0, bottom), 0};
        memcpy(expected, corners, sizeof corners);
        assert_ok(*state, tsr_subpixel(*state, &source, &params, corners, 8));
        assert_ok(reference_context(),
                  tsr_subpixel(reference_context(), &source, &params, expected, 8));
        assert_memory_equal(corners, expected, sizeof corners);
        for (size_t i = 0; i < 8; i++)
            assert_true(corners[i].x >= 0 && corners[i].x <= right && corners[i].y >= 0 &&
                        corners[i].y <= bottom);
        image_destroy(&source);
    }
}

static void refuses_bad_arguments_by_name(void **state)
{
    const tsr_image source = saddle(20.5, 12.5, 0);
    tsr_corner corners[2] = {{20, 12, 0}, {40, 3, 0}};
    assert_refused(*state, tsr_subpixel(*state, &source, NULL, corners, 2),
                   "corners[1] is at 40, 3");
    corners[1].x = NAN;
    assert_refused(*state, tsr_subpixel(*state, &source, NULL, corners, 2), "corners[1]");
    assert_true(corners[0].x == 20);
    assert_refused(*state, tsr_subpixel(*state, &source, NULL, NULL, 1), "corners is NULL");
    const tsr_subpixel_params params = {sizeof params, 10, 30, 0};
    assert_refused(*state, tsr_subpixel(*state, &source, &params, NULL, 0), "window is 10");
    image_destroy(&source);
}

static void takes_points_anywhere_on_the_outer_pixels(void **state)
{
    const tsr_image source = image_flat(50, 50, TSR_GRAY8, 9);
    tsr_corner corners[] = {{12.3f, 49.4f, 0}, {-0.5f, -0.5f, 0}, {49.5f, 0, 0}, {49.6f, 0, 0}};
    assert_ok(*state, tsr_subpixel(*state, &source, NULL, corners, 3));
    assert_true(corners[0].x == 12.3f && corners[0].y == 49.4f && corners[1].x == -0.5f);
    assert_refused(*state, tsr_subpixel(*state, &source, NULL, corners, 4), "corners[3]");
    image_destroy(&source);
}

static void makes_no_heap_call_even_after_a_frame_without_corners(void **state)
{
    const tsr_image source = saddle(20.5, 12.5, 0);
    tsr_corner corners[50] = {0};
    assert_ok(*state, tsr_subpixel(*state, &source, NULL, NULL, 0));
    const size_t calls = heap_calls();
    assert_ok(*state, tsr_subpixel(*state, &source, NULL, corners, COUNT_OF(corners)));
    assert_int_equal(heap_calls(), calls);
    image_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(makes_no_heap_call_even_after_a_frame_without_corners),
        cmocka_unit_test(finds_where_squares_meet),
        cmocka_unit_test(leaves_points_on_flat_ground_and_straight_edges),
        cmocka_unit_test(gives_the_same_bits_at_any_size_and_stays_inside),
        cmocka_unit_test(takes_points_anywhere_on_the_outer_pixels),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
