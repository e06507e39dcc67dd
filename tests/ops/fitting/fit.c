/* The similarity, the affine transform and the homography. */
#include "tests/support/matches.h"

#include <math.h>
#include <string.h>

enum {
    COUNT = 80
};

typedef struct matches {
    tsr_position from[COUNT], to[COUNT];
    uint8_t inliers[COUNT];
} matches;

/* By tsr_fit_model. */
static const double truths[3][9] = {{0.9, -0.3, 40, 0.3, 0.9, -25, 0, 0, 1},
                                    {1.1, 0.2, -30, -0.1, 0.8, 55, 0, 0, 1},
                                    {1.1, 0.2, -30, -0.1, 0.8, 55, 4e-4, -3e-4, 1}};

static tsr_position mapped(const double m[9], tsr_position point)
{
    const double x = (double)point.x, y = (double)point.y, w = m[6] * x + m[7] * y + m[8];
    return (tsr_position){(float)((m[0] * x + m[1] * y + m[2]) / w),
                          (float)((m[3] * x + m[4] * y + m[5]) / w)};
}

static double distance(tsr_position a, tsr_position b)
{
    return (double)hypotf(a.x - b.x, a.y - b.y);
}

/* The first `right` follow the transform. */
static matches make_matches(uint64_t seed, const double truth[9], size_t right, float noise)
{
    random_state random = {seed};
    matches m = {0};
    for (size_t i = 0; i < COUNT; i++) {
        m.from[i] = random_pixel(&random);
        m.to[i] = i < right ? mapped(truth, m.from[i]) : random_pixel(&random);
        m.to[i].x += random_float(&random, -noise, noise);
        m.to[i].y += random_float(&random, -noise, noise);
    }
    return m;
}

static tsr_fit_result fit(tsr_context *context, matches *m, size_t count, int32_t model)
{
    tsr_fit_params params = TSR_FIT_DEFAULTS;
    params.model = (tsr_fit_model)model;
    tsr_fit_result result;
    memset(m->inliers, 7, COUNT);
    assert_ok(context, tsr_fit(context, TSR_POINTS(m->from, count), TSR_POINTS(m->to, count),
                               &params, &result, m->inliers));
    return result;
}

static void assert_maps_like(const tsr_fit_result *result, const double truth[9], double tolerance)
{
    static const tsr_position probes[] = {{100, 100}, {540, 100}, {540, 380}, {100, 380}};
    assert_true(result->is_found);
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        assert_true(distance(mapped(result->matrix, probes[i]), mapped(truth, probes[i])) <
                    tolerance);
}

static void each_model_is_found_and_marked_with_half_the_matches_wrong(void **state)
{
    for (int32_t round = 0; round < 18; round++) {
        matches m = make_matches((uint64_t)round, truths[round % 3], COUNT / 2, 1);
        const tsr_fit_result result = fit(*state, &m, COUNT, round % 3);
        assert_maps_like(&result, truths[round % 3], 1);
        double squares = 0;
        for (size_t i = 0; i < COUNT; i++) {
            assert_int_equal(m.inliers[i], i < COUNT / 2);
            squares += m.inliers[i] * pow(distance(mapped(result.matrix, m.from[i]), m.to[i]), 2);
        }
        assert_int_equal(result.inliers, COUNT / 2);
        assert_true(fabs(result.error - sqrt(2 * squares / COUNT)) < 1e-4 && result.matrix[8] == 1);
        const tsr_fit_result again = fit(*state, &m, COUNT, round % 3);
        assert_memory_equal(again.matrix, result.matrix, sizeof result.matrix);
    }
}

static void a_simpler_model_keeps_its_form(void **state)
{
    matches m = make_matches(1, truths[0], COUNT, 2);
    const tsr_fit_result similarity = fit(*state, &m, COUNT, TSR_FIT_SIMILARITY);
    const double *s = similarity.matrix;
    assert_true(fabs(s[0] - s[4]) < 1e-12 && fabs(s[1] + s[3]) < 1e-12 && s[6] == 0 && s[7] == 0);
    const tsr_fit_result affine = fit(*state, &m, COUNT, TSR_FIT_AFFINE);
    assert_true(affine.is_found && affine.matrix[6] == 0 && affine.matrix[7] == 0);
}

static void the_fewest_matches_suffice_and_fewer_give_nothing(void **state)
{
    for (int32_t model = 0; model < 3; model++) {
        matches m = make_matches(5, truths[model], COUNT, 0);
        const tsr_fit_result result = fit(*state, &m, (size_t)model + 2, model);
        assert_maps_like(&result, truths[model], 0.05);
        for (size_t count = 0; count < (size_t)model + 2; count++) {
            const tsr_fit_result nothing = fit(*state, &m, count, model);
            assert_true(!nothing.is_found && nothing.inliers == 0 && nothing.matrix[8] == 0);
            assert_true(m.inliers[0] == (count ? 0 : 7) && m.inliers[count] == 7);
        }
    }
}

static void a_homography_may_end_in_0(void **state)
{
    matches m = {.from = {{1, 1}, {2, 1}, {4, 3}, {1, 4}, {8, 2}}};
    for (size_t i = 0; i < 5; i++)
        m.to[i] = (tsr_position){1 / m.from[i].x, m.from[i].y / m.from[i].x};
    const tsr_fit_result result = fit(*state, &m, 5, TSR_FIT_HOMOGRAPHY);
    static const double expected[9] = {0, 0, 1, 0, 1, 0, 1, 0, 0};
    assert_true(result.inliers == 5 && result.matrix[8] == 0);
    for (size_t i = 0; i < 9; i++)
        assert_true(fabs(result.matrix[i] - expected[i]) < 1e-9);
}

static void thirty_matches_that_share_a_target_lose_to_twenty_true_ones(void **state)
{
    for (int32_t round = 0; round < 12; round++) {
        matches m = make_matches((uint64_t)round, truths[round % 3], 20, 0);
        random_state random = {1};
        const float jitter = round < 6 ? 0 : 1;
        for (size_t i = 20; i < 50; i++)
            m.to[i] = (tsr_position){300 + random_float(&random, -jitter, jitter), 200};
        const tsr_fit_result result = fit(*state, &m, 50, round % 3);
        assert_maps_like(&result, truths[round % 3], 0.01);
        assert_int_equal(result.inliers, 20);
    }
}

static void chance_and_points_on_a_line_give_nothing(void **state)
{
    for (int32_t model = 0; model < 3; model++) {
        matches m = make_matches(2, truths[model], 0, 0);
        assert_false(fit(*state, &m, COUNT, model).is_found);
        for (size_t i = 0; i < COUNT; i++) {
            m.from[i] = (tsr_position){7 * (float)i, 3 * (float)i};
            m.to[i] = mapped(truths[model], m.from[i]);
        }
        assert_int_equal(fit(*state, &m, COUNT, model).is_found, model == TSR_FIT_SIMILARITY);
        for (size_t i = 0; i < COUNT; i++)
            m.from[i] = m.to[i] = (tsr_position){5, 5};
        assert_false(fit(*state, &m, COUNT, model).is_found);
    }
}

static void a_match_that_is_not_finite_is_an_outlier(void **state)
{
    matches m = make_matches(3, truths[2], COUNT, 0);
    m.from[0].x = NAN;
    m.to[1].y = INFINITY;
    m.to[2].x = 3e38f;
    assert_int_equal(fit(*state, &m, COUNT, TSR_FIT_HOMOGRAPHY).inliers, COUNT - 3);
    assert_memory_equal(m.inliers, "\0\0\0\1", 4);
}

static void a_lens_is_undone_first(void **state)
{
    const tsr_lens *lens = &barrel_lens;
    const tsr_pose still = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 0, 1}};
    tsr_pose shifted = still;
    shifted.translation.x = 0.2;
    random_state random = {4};
    matches m;
    for (size_t i = 0; i < COUNT; i++) {
        tsr_vector3 point = random_vector(&random, 0.45f);
        point.z = 0;
        m.from[i] = noisy_view(&random, lens, &still, point, 0);
        m.to[i] = noisy_view(&random, lens, &shifted, point, 0);
    }
    const tsr_fit_params params = {sizeof params, TSR_FIT_SIMILARITY, 0.01f, 0.99f, 100, 0, lens};
    tsr_fit_result result;
    assert_ok(*state, tsr_fit(*state, TSR_POINTS(m.from, COUNT), TSR_POINTS(m.to, COUNT), &params,
                              &result, NULL));
    assert_int_equal(result.inliers, COUNT);
    assert_maps_like(&result, (double[]){1, 0, 0.2 * lens->fx, 0, 1, 0, 0, 0, 1}, 0.001);
}

static void more_matches_than_at_first_make_no_heap_call(void **state)
{
    matches m = make_matches(1, truths[2], COUNT / 2, 1);
    fit(*state, &m, 0, TSR_FIT_HOMOGRAPHY);
    const size_t calls = heap_calls();
    assert_true(fit(*state, &m, COUNT, TSR_FIT_HOMOGRAPHY).is_found);
    assert_int_equal(heap_calls(), calls);
}

static void refuses_bad_arguments_by_name(void **state)
{
    matches m = {0};
    const tsr_points some = TSR_POINTS(m.from, 5), many = TSR_POINTS(m.to, TSR_MAX_MATCHES + 1);
    tsr_fit_params params = TSR_FIT_DEFAULTS;
    tsr_fit_result result;
    assert_refused(*state, tsr_fit(*state, some, TSR_POINTS(m.to, 4), NULL, &result, NULL),
                   "from has 5 points, but to has 4");
    assert_refused(*state, tsr_fit(*state, many, many, NULL, &result, NULL), "the most is");
    assert_refused(*state, tsr_fit(*state, some, some, NULL, NULL, NULL), "result is NULL");
    params.model = TSR_FIT_ESSENTIAL;
    assert_refused(*state, tsr_fit(*state, some, some, &params, &result, NULL), "needs a lens");
    const tsr_lens empty = {0};
    params.lens = &empty;
    assert_refused(*state, tsr_fit(*state, some, some, &params, &result, NULL), "fx");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_matches_than_at_first_make_no_heap_call),
        cmocka_unit_test(each_model_is_found_and_marked_with_half_the_matches_wrong),
        cmocka_unit_test(a_simpler_model_keeps_its_form),
        cmocka_unit_test(the_fewest_matches_suffice_and_fewer_give_nothing),
        cmocka_unit_test(a_homography_may_end_in_0),
        cmocka_unit_test(thirty_matches_that_share_a_target_lose_to_twenty_true_ones),
        cmocka_unit_test(chance_and_points_on_a_line_give_nothing),
        cmocka_unit_test(a_match_that_is_not_finite_is_an_outlier),
        cmocka_unit_test(a_lens_is_undone_first),
        cmocka_unit_test(refuses_bad_arguments_by_name),
    };
    return cmocka_run_group_tests(tests, open_one_context, close_one_context);
}
