#include "tests/support/waves.h"

#include <float.h>
#include <math.h>

enum {
    WIDTH = 176,
    HEIGHT = 120,
    POINTS = 12
};

static tsr_pyramid *pyramid_of(tsr_context *context, tsr_image image)
{
    tsr_pyramid *pyramid = NULL;
    assert_ok(context, tsr_pyramid_create(context, image.width, image.height, 4, &pyramid));
    assert_ok(context, tsr_pyramid_build(context, &image, NULL, pyramid));
    image_destroy(&image);
    return pyramid;
}

static tsr_image waves(double right, double down)
{
    return image_of_waves(WIDTH, HEIGHT, right, down);
}

/* Also compares with the reference, and destroys both images. The results last until the next call.
 */
static const tsr_flow_result *flow(tsr_context *context, tsr_image first, tsr_image second,
                                   const tsr_position *points, const tsr_position *guesses,
                                   size_t count, const tsr_flow_params *params)
{
    static tsr_flow_result results[2][POINTS];
    tsr_pyramid *from = pyramid_of(context, first);
    tsr_pyramid *to = pyramid_of(context, second);
    tsr_context *contexts[2] = {context, reference_context()};
    for (size_t i = 0; i < 2; i++)
        assert_ok(contexts[i],
                  tsr_flow(contexts[i], from, to, points, guesses, count, params, results[i]));
    assert_memory_equal(results[0], results[1], count * sizeof(tsr_flow_result));
    tsr_pyramid_destroy(from);
    tsr_pyramid_destroy(to);
    return results[0];
}

static void assert_found_at(tsr_flow_result result, float x, float y, float tolerance)
{
    if (result.outcome != TSR_FLOW_FOUND || !(hypotf(result.x - x, result.y - y) <= tolerance))
        fail_msg("outcome %d at %g, %g instead of %g, %g", result.outcome, (double)result.x,
                 (double)result.y, (double)x, (double)y);
}

static void follows_small_and_large_shifts_in_any_light(void **state)
{
    static const tsr_position shifts[] = {{0, 0}, {0.3f, -0.6f}, {-9.25f, 7.7f}};
    random_state random = {1};
    for (size_t s = 0; s < COUNT_OF(shifts); s++) {
        tsr_position points[POINTS];
        for (size_t i = 0; i < POINTS; i++)
            points[i] = (tsr_position){random_float(&random, 15, WIDTH - 5),
                                       random_float(&random, 5, HEIGHT - 15)};
        const tsr_image dim = waves((double)shifts[s].x, (double)shifts[s].y);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
            image_set(&dim, i % WIDTH, i / WIDTH,
                      round(0.6 * image_get(&dim, i % WIDTH, i / WIDTH) + 70));
        const tsr_flow_result *results = flow(*state, waves(0, 0), dim, points, NULL, POINTS, NULL);
        for (size_t i = 0; i < POINTS; i++) {
            assert_found_at(results[i], points[i].x + shifts[s].x, points[i].y + shifts[s].y,
                            0.05f);
            assert_true(results[i].correlation > 0.99f && results[i].correlation <= 1);
        }
    }
}

static void a_guess_reaches_beyond_the_pyramid(void **state)
{
    const tsr_position points[2] = {{40, 60}, {40, 60}},
                       guesses[2] = {{129, 41}, {FLT_MAX, -FLT_MAX}};
    tsr_flow_params params = TSR_FLOW_DEFAULTS;
    params.levels = 1;
    const tsr_flow_result *results =
        flow(*state, waves(0, 0), waves(90.5, -20), points, guesses, 2, &params);
    assert_found_at(results[0], 130.5f, 40, 0.05f);
    assert_true(results[1].outcome != TSR_FLOW_FOUND || results[1].x > WIDTH - 30);
}

static void follows_up_to_the_edge_and_loses_what_leaves(void **state)
{
    const tsr_position points[] = {{WIDTH - 5, 50}, {60, 3},     {WIDTH - 3, 50},
                                   {60, 1},         {-0.5f, 50}, {50, 1e30f}};
    const tsr_flow_result *results =
        flow(*state, waves(0, 0), waves(3.5, -2.5), points, NULL, COUNT_OF(points), NULL);
    for (size_t i = 0; i < 2; i++)
        assert_found_at(results[i], points[i].x + 3.5f, points[i].y - 2.5f, 0.1f);
    for (size_t i = 2; i < COUNT_OF(points); i++)
        assert_int_equal(results[i].outcome, TSR_FLOW_OUTSIDE);
}

/* From the left: plain ground, a straight edge, and plain ground with a sensor's noise. */
static tsr_image poor_ground(random_state *random)
{
    const tsr_image image = image_flat(WIDTH, HEIGHT, TSR_GRAY8, 60);
    image_fill_window(&image, (tsr_window){50, 0, WIDTH, HEIGHT}, 180);
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 90; x < WIDTH; x++)
            image_set(&image, x, y, random_between(random, 174, 186));
    return image;
}

static void loses_points_on_flat_ground(void **state)
{
    random_state random = {2};
    tsr_position points[POINTS] = {{20, 60}, {50, 60}};
    for (size_t i = 2; i < POINTS; i++)
        points[i] = (tsr_position){random_float(&random, 110, WIDTH - 1),
                                   random_float(&random, 0, HEIGHT - 1)};
    tsr_flow_params params = TSR_FLOW_DEFAULTS;
    params.max_round_trip = 0;
    const tsr_image first = poor_ground(&random);
    const tsr_flow_result *results =
        flow(*state, first, poor_ground(&random), points, NULL, POINTS, &params);
    assert_int_equal(results[0].outcome, TSR_FLOW_FLAT);
    assert_int_equal(results[1].outcome, TSR_FLOW_FLAT);
    for (size_t i = 2; i < POINTS; i++)
        assert_int_not_equal(results[i].outcome, TSR_FLOW_FOUND);
}

/* Both windows hold the same edge, so they correlate well, but nothing fixes a place along it. */
static void loses_points_on_a_noisy_edge(void **state)
{
    random_state random = {5};
    tsr_image frames[2];
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        frames[i] = image_create(WIDTH, HEIGHT, TSR_GRAY8);
        for (int32_t y = 0; y < HEIGHT; y++)
            for (int32_t x = 0; x < WIDTH; x++)
                image_set(&frames[i], x, y, (x < 50 ? 60 : 180) + random_between(&random, -6, 6));
    }
    tsr_position points[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        points[i] = (tsr_position){50, random_float(&random, 20, HEIGHT - 20)};
    tsr_flow_params params = TSR_FLOW_DEFAULTS;
    params.max_round_trip = 0;
    const tsr_flow_result *results =
        flow(*state, frames[0], frames[1], points, NULL, POINTS, &params);
    for (size_t i = 0; i < POINTS; i++)
        assert_int_not_equal(results[i].outcome, TSR_FLOW_FOUND);
}

/* The second frame shows something else, and the correlation is not asked. */
static size_t count_in_another_scene(tsr_context *context, float max_round_trip,
                                     tsr_flow_outcome outcome)
{
    random_state random = {3};
    tsr_position points[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        points[i] = (tsr_position){random_float(&random, 50, 120), random_float(&random, 40, 80)};
    tsr_flow_params params = TSR_FLOW_DEFAULTS;
    params.min_correlation = -1;
    params.max_round_trip = max_round_trip;
    const tsr_image other = image_create(WIDTH, HEIGHT, TSR_GRAY8);
    image_fill_shapes(&other, &random);
    const tsr_flow_result *results =
        flow(context, waves(0, 0), other, points, NULL, POINTS, &params);
    size_t count = 0;
    for (size_t i = 0; i < POINTS; i++)
        count += results[i].outcome == outcome;
    return count;
}

static void the_way_back_catches_false_matches(void **state)
{
    const size_t fooled = count_in_another_scene(*state, 0, TSR_FLOW_FOUND);
    assert_true(fooled >= POINTS / 2);
    assert_true(count_in_another_scene(*state, 0.1f, TSR_FLOW_INCONSISTENT) >= fooled - 1);
}

static void any_size_and_window_give_the_same_bits(void **state)
{
    random_state random = {4};
    for (int32_t window = 5; window <= 63; window += 2) {
        const int32_t width = window < 15 ? window / 2 - 1 : random_between(&random, 1, 70);
        const int32_t height = random_between(&random, 1, 40);
        const tsr_image first = image_create(width, height, TSR_GRAY8);
        const tsr_image second = image_create(width, height, TSR_GRAY8);
        image_fill_noise(&first, &random);
        image_fill_noise(&second, &random);
        const float right = (float)(width - 1), bottom = (float)(height - 1);
        const tsr_position points[] = {{0, 0}, {right, bottom}, {right / 2, bottom / 2}};
        const tsr_flow_params params = {sizeof params, window, TSR_MAX_LEVELS, 5, 0, 0, -1, 100};
        const tsr_flow_result *results = flow(*state, first, second, points, NULL, 3, &params);
        for (size_t i = 0; i < 3; i++)
            assert_true(isfinite(results[i].x + results[i].y) &&
                        fabsf(results[i].correlation) <= 1);
    }
}

static void refuses_bad_arguments_by_name(void **state)
{
    tsr_pyramid *small = pyramid_of(*state, image_flat(8, 8, TSR_GRAY8, 0));
    tsr_pyramid *large = pyramid_of(*state, image_flat(9, 8, TSR_GRAY8, 0));
    const tsr_position good = {1, 1}, bad = {1, NAN};
    tsr_flow_result result = {.x = 77};
    assert_refused(*state, tsr_flow(*state, small, large, &good, NULL, 1, NULL, &result),
                   "to has the size 9x8");
    assert_refused(*state, tsr_flow(*state, NULL, small, &good, NULL, 1, NULL, &result),
                   "from is NULL");
    assert_refused(*state, tsr_flow(*state, small, small, &bad, NULL, 1, NULL, &result),
                   "points[0]");
    assert_refused(*state, tsr_flow(*state, small, small, &good, &bad, 1, NULL, &result),
                   "guesses[0]");
    assert_refused(*state, tsr_flow(*state, small, small, (void *)&result, NULL, 1, NULL, &result),
                   "overlaps points");
    tsr_flow_params params = TSR_FLOW_DEFAULTS;
    params.max_round_trip = -1;
    assert_refused(*state, tsr_flow(*state, small, small, NULL, NULL, 0, &params, NULL),
                   "max_round_trip");
    params.window = 20;
    assert_refused(*state, tsr_flow(*state, small, small, NULL, NULL, 0, &params, NULL),
                   "window is 20");
    assert_true(result.x == 77);
    tsr_pyramid_destroy(small);
    tsr_pyramid_destroy(large);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_small_and_large_shifts_in_any_light),
        cmocka_unit_test(a_guess_reaches_beyond_the_pyramid),
        cmocka_unit_test(follows_up_to_the_edge_and_loses_what_leaves),
        cmocka_unit_test(loses_points_on_flat_ground),
        cmocka_unit_test(loses_points_on_a_noisy_edge),
        cmocka_unit_test(the_way_back_catches_false_matches),
        cmocka_unit_test(any_size_and_window_give_the_same_bits),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return run_on_every_backend(tests);
}
