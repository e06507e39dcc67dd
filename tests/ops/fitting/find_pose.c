#include "core/ops/fitting/algebra.h"
#include "tests/support/matches.h"

enum {
    COUNT = 60
};

typedef struct target {
    const tsr_lens *lens;
    tsr_pose truth;
    tsr_vector3 points[COUNT];
    tsr_position pixels[COUNT];
    uint8_t inliers[COUNT];
} target;

/* The first `right` pixels show their points. A fisheye has the target at its side. */
static target make_target(uint64_t seed, const tsr_lens *lens, bool is_flat, size_t right,
                          float noise)
{
    random_state random = {seed};
    const tsr_vector3 place =
        lens == &fisheye_lens ? (tsr_vector3){2.2, 0, 0.3} : (tsr_vector3){0.2, -0.1, 3.5};
    target t = {lens, .truth = random_pose(&random, 0.6f, place)};
    for (size_t i = 0; i < COUNT; i++) {
        t.points[i] = random_vector(&random, 1);
        if (is_flat)
            t.points[i].z = 0.5 * t.points[i].x;
        t.pixels[i] = i < right ? noisy_view(&random, lens, &t.truth, t.points[i], noise)
                                : random_pixel(&random);
    }
    return t;
}

static tsr_pose_result find(tsr_context *context, target *t, size_t count)
{
    tsr_pose_result result;
    assert_ok(context, tsr_find_pose(context, t->lens, t->points, TSR_POINTS(t->pixels, count),
                                     NULL, &result, t->inliers));
    return result;
}

static void assert_pose(const tsr_pose_result *result, const tsr_pose *truth, double degrees)
{
    assert_true(result->count > 0 && degrees_between(result->poses, truth) < degrees);
    assert_true(tsr_length3(tsr_subtract3(result->poses->translation, truth->translation)) <
                degrees / 20);
}

static void half_the_pixels_may_be_wrong_for_any_target_and_lens(void **state)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        const bool is_flat = seed % 2;
        target t = make_target(seed, seed % 4 < 2 ? &barrel_lens : &fisheye_lens, is_flat, 30, 1);
        const tsr_pose_result result = find(*state, &t, COUNT);
        assert_pose(&result, &t.truth, 1);
        assert_true(result.count == 1 + is_flat && result.inliers == 30);
        for (size_t i = 0; i < COUNT; i++)
            assert_int_equal(t.inliers[i], i < 30);
        assert_true(result.errors[0] > 0.5 && result.errors[0] < 1);
        assert_true(is_flat ? result.errors[1] > result.errors[0] : result.errors[1] == 0);
    }
}

static void four_points_suffice_and_three_do_not(void **state)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        target t = make_target(seed, &barrel_lens, seed % 2, COUNT, 0);
        const tsr_pose_result result = find(*state, &t, 4);
        assert_pose(&result, &t.truth, 0.02);
        assert_int_equal(find(*state, &t, seed % 4).count, 0);
    }
}

static void a_square_that_faces_the_camera_has_two_like_poses(void **state)
{
    const tsr_lens lens = {.fx = 600, .fy = 600, .cx = 320, .cy = 240};
    target t = {&lens,
                {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 0, 1}},
                {{-0.05, -0.05, 0}, {0.05, -0.05, 0}, {0.05, 0.05, 0}, {-0.05, 0.05, 0}},
                .pixels = {{290, 210}, {350, 210}, {350, 270}, {290, 270}}};
    const tsr_pose_result result = find(*state, &t, 4);
    assert_pose(&result, &t.truth, 0.01);
    assert_true(result.count == 2 && result.errors[1] < 0.001);
}

static void units_and_a_far_origin_do_not_matter(void **state)
{
    target t = make_target(1, &barrel_lens, false, 30, 1);
    const tsr_pose_result near = find(*state, &t, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        t.points[i] = tsr_add3(tsr_scale3(t.points[i], 1000), (tsr_vector3){4e8, -5e9, 1e5});
    const tsr_pose_result far = find(*state, &t, COUNT);
    assert_true(degrees_between(near.poses, far.poses) < 0.01);
    assert_true(fabs(near.errors[0] - far.errors[0]) < 0.001);
}

static void chance_and_points_on_a_line_give_nothing(void **state)
{
    target t = make_target(2, &barrel_lens, false, 0, 0);
    assert_int_equal(find(*state, &t, COUNT).count, 0);
    for (size_t i = 0; i < COUNT; i++) {
        t.points[i].y = t.points[i].z = t.points[i].x;
        t.pixels[i] = noisy_view(&(random_state){i}, t.lens, &t.truth, t.points[i], 0.5f);
    }
    assert_int_equal(find(*state, &t, COUNT).count, 0);
}

static void what_is_not_finite_is_an_outlier(void **state)
{
    target t = make_target(3, &barrel_lens, true, COUNT, 0);
    t.points[0].z = (double)NAN;
    t.pixels[1].x = INFINITY;
    find(*state, &t, 0);
    const size_t calls = heap_calls();
    assert_int_equal(find(*state, &t, COUNT).inliers, COUNT - 2);
    assert_memory_equal(t.inliers, "\0\0\1", 3);
    assert_int_equal(heap_calls(), calls);
}

static void refuses_bad_arguments_by_name(void **state)
{
    target t = {0};
    const tsr_points pixels = TSR_POINTS(t.pixels, 4);
    tsr_pose_result result;
    assert_refused(*state, tsr_find_pose(*state, NULL, t.points, pixels, NULL, &result, NULL),
                   "lens is NULL");
    assert_refused(*state, tsr_find_pose(*state, &barrel_lens, NULL, pixels, NULL, &result, NULL),
                   "points is NULL");
    assert_refused(*state, tsr_find_pose(*state, &barrel_lens, t.points, pixels, NULL, NULL, NULL),
                   "result is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_the_pixels_may_be_wrong_for_any_target_and_lens),
        cmocka_unit_test(four_points_suffice_and_three_do_not),
        cmocka_unit_test(a_square_that_faces_the_camera_has_two_like_poses),
        cmocka_unit_test(units_and_a_far_origin_do_not_matter),
        cmocka_unit_test(chance_and_points_on_a_line_give_nothing),
        cmocka_unit_test(what_is_not_finite_is_an_outlier),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return cmocka_run_group_tests(tests, open_one_context, close_one_context);
}
