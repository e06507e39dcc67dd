#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/five_point.h"
#include "tests/support/matches.h"

enum {
    COUNT = 100
};

typedef struct scene {
    const tsr_lens *lens;
    tsr_vector3 travel;
    size_t on_plane; /* the first points */
    float noise;
    bool has_wrong_half;
} scene;

typedef struct views {
    tsr_pose truth;
    tsr_position from[COUNT], to[COUNT];
    uint8_t inliers[COUNT];
    tsr_fit_result result;
} views;

static const tsr_pose origin = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 0, 0}};

static void fit(tsr_context *context, const tsr_lens *lens, size_t count, views *v)
{
    tsr_fit_params params = TSR_FIT_DEFAULTS;
    params.model = TSR_FIT_ESSENTIAL;
    params.iterations = 400;
    params.lens = lens;
    assert_ok(context, tsr_fit(context, TSR_POINTS(v->from, count), TSR_POINTS(v->to, count),
                               &params, &v->result, v->inliers));
}

/* A fisheye gets points beside and behind it too. */
static views fit_scene(tsr_context *context, scene s, uint64_t seed)
{
    random_state random = {seed};
    views v = {.truth = random_pose(&random, 0.05f, s.travel)};
    for (size_t i = 0; i < COUNT; i++) {
        tsr_vector3 point = random_vector(&random, 2);
        point.z = 5 + (i < s.on_plane ? 0.3 * point.x : point.z);
        if (s.lens == &fisheye_lens)
            point = (tsr_vector3){point.x < 0 ? point.x - 2 : point.x + 2, point.y, point.z - 3.7};
        v.from[i] = noisy_view(&random, s.lens, &origin, point, s.noise);
        v.to[i] = s.has_wrong_half && i % 2 ? random_pixel(&random)
                                            : noisy_view(&random, s.lens, &v.truth, point, s.noise);
    }
    fit(context, s.lens, COUNT, &v);
    assert_true(v.result.is_found);
    return v;
}

static bool is_like(const tsr_pose *found, const tsr_pose *truth, double degrees)
{
    const tsr_vector3 miss = tsr_subtract3(found->translation, tsr_unit3(truth->translation));
    return degrees_between(found, truth) < degrees && tsr_length3(miss) < degrees / 8;
}

static void five_points_give_the_true_matrix_among_others(void **state)
{
    (void)state;
    random_state random = {1};
    for (int32_t round = 0; round < 50; round++) {
        const tsr_pose pose = random_pose(&random, 1, random_vector(&random, 1));
        tsr_vector3 from[6], to[6];
        for (size_t i = 0; i < 6; i++) {
            from[i] = random_vector(&random, 2);
            to[i] = tsr_apply_pose(&pose, from[i]);
        }
        double essentials[10][9], least = 1;
        for (int32_t i = tsr_solve_five_points(from, to, essentials) - 1; i >= 0; i--) {
            const tsr_vector3 normal = tsr_unit3(tsr_apply3(essentials[i], from[5]));
            least = fmin(least, fabs(tsr_dot3(normal, to[5])));
        }
        assert_true(least < 1e-5);
    }
}

static void exact_matches_give_the_motion_along_any_axis(void **state)
{
    static const tsr_vector3 travels[] = {{0.5, 0, 0}, {0, -0.5, 0}, {0, 0, -0.5}, {0, 0, 0.5}};
    for (size_t i = 0; i < COUNT_OF(travels); i++) {
        const views v = fit_scene(*state, (scene){&barrel_lens, .travel = travels[i]}, i);
        const tsr_fit_result *result = &v.result;
        assert_true(result->has_direction && !result->is_planar && result->inliers == COUNT);
        assert_true(is_like(&result->pose, &v.truth, 0.001));
        /* The second camera's own place is its frame's origin. */
        assert_true(tsr_length3(tsr_apply_pose(&result->pose, result->direction)) < 1e-9);
        const tsr_vector3 point = {1, 2, 3}, normal = tsr_apply3(result->matrix, point);
        assert_true(tsr_length3(normal) > 1 &&
                    fabs(tsr_dot3(tsr_apply_pose(&v.truth, point), normal)) < 1e-3);
    }
}

static void half_the_matches_may_be_wrong_through_either_lens(void **state)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        const scene s = {seed % 2 ? &fisheye_lens : &barrel_lens, {0.5, 0.2, -0.4}, 0, 0.5f, true};
        const views v = fit_scene(*state, s, seed);
        assert_true(is_like(&v.result.pose, &v.truth, 0.5));
        for (size_t i = 0; i < COUNT; i += 2)
            assert_int_equal(v.inliers[i], 1);
        assert_in_range(v.result.inliers, COUNT / 2, COUNT / 2 + 3);
    }
}

static void a_camera_that_only_turns_has_no_direction(void **state)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        const scene s = {&barrel_lens, .noise = (float)(seed % 3) * 0.7f,
                         .has_wrong_half = seed > 2};
        const views v = fit_scene(*state, s, seed);
        assert_false(v.result.has_direction);
        assert_true(degrees_between(&v.result.pose, &v.truth) < 0.01 + 0.2 * (double)s.noise);
        assert_true(tsr_length3(v.result.direction) == 0 && v.result.matrix[1] == 0);
    }
}

static void a_camera_at_rest_has_neither_direction_nor_rotation(void **state)
{
    random_state random = {1};
    views v;
    for (size_t i = 0; i < COUNT; i++)
        v.from[i] = v.to[i] = random_pixel(&random);
    fit(*state, &barrel_lens, COUNT, &v);
    assert_true(v.result.inliers == COUNT && !v.result.has_direction);
    assert_true(degrees_between(&v.result.pose, &origin) < 1e-6);
}

/* A sixth of the points shift as if the camera went left: a car, or the ground below far hills. */
static void travel_needs_parallax_across_the_picture(void **state)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        const bool is_car = seed % 2;
        const tsr_pose moved = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {0.1, 0, 0}};
        random_state random = {seed};
        views v;
        for (size_t i = 0; i < COUNT; i++) {
            const tsr_vector3 any = random_vector(&random, 2);
            const tsr_vector3 near = is_car ? (tsr_vector3){1 + any.x / 4, any.y / 6, 5}
                                            : (tsr_vector3){any.x, 1.5, 5 + any.z / 2};
            const tsr_vector3 point = i % 6 ? (tsr_vector3){any.x, any.y, 5} : near;
            v.from[i] = noisy_view(&random, &barrel_lens, &origin, point, 0.1f);
            v.to[i] = noisy_view(&random, &barrel_lens, i % 6 ? &origin : &moved, point, 0.1f);
        }
        fit(*state, &barrel_lens, COUNT, &v);
        assert_true(v.result.is_found && v.result.has_direction == !is_car);
        assert_true(is_car || v.result.direction.x < -0.99);
        for (size_t i = 0; i < COUNT; i++)
            assert_int_equal(v.inliers[i], !is_car || i % 6);
    }
}

static void a_plane_is_told_and_so_is_its_second_motion(void **state)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        views v = fit_scene(*state, (scene){&barrel_lens, {0.7, 0, 0}, COUNT, 0.3f, true}, seed);
        assert_true(v.result.is_planar && !v.result.is_ambiguous);
        assert_true(is_like(&v.result.pose, &v.truth, 0.5));
        v = fit_scene(*state, (scene){&barrel_lens, {0.4, 0, -0.7}, COUNT, 0.1f, true}, seed);
        assert_true(v.result.is_planar && v.result.is_ambiguous);
        assert_true(is_like(&v.result.pose, &v.truth, 0.5) !=
                    is_like(&v.result.alternative, &v.truth, 0.5));
        v = fit_scene(*state, (scene){&barrel_lens, {0.4, 0, -0.7}, 70, 0.1f, true}, seed);
        assert_true(!v.result.is_planar && is_like(&v.result.pose, &v.truth, 0.5));
    }
}

static void chance_and_too_few_matches_give_nothing(void **state)
{
    views v = fit_scene(*state, (scene){&barrel_lens, .travel = {0.5, 0, 0}}, 1);
    fit(*state, &barrel_lens, 4, &v);
    assert_false(v.result.is_found);
    random_state random = {2};
    for (size_t i = 0; i < COUNT; i++)
        v.to[i] = random_pixel(&random);
    fit(*state, &barrel_lens, COUNT, &v);
    assert_true(!v.result.is_found && v.result.pose.rotation[0] == 0 && v.inliers[0] == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_points_give_the_true_matrix_among_others),
        cmocka_unit_test(exact_matches_give_the_motion_along_any_axis),
        cmocka_unit_test(half_the_matches_may_be_wrong_through_either_lens),
        cmocka_unit_test(a_camera_that_only_turns_has_no_direction),
        cmocka_unit_test(a_camera_at_rest_has_neither_direction_nor_rotation),
        cmocka_unit_test(travel_needs_parallax_across_the_picture),
        cmocka_unit_test(a_plane_is_told_and_so_is_its_second_motion),
        cmocka_unit_test(chance_and_too_few_matches_give_nothing),
    };
    return cmocka_run_group_tests(tests, open_one_context, close_one_context);
}
