/* The solver and the linear algebra under all geometry. */
#include "core/ops/fitting/least_squares.h"

#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/linear_homography.h"
#include "tests/support/test.h"

#define assert_near(a, b, tolerance) assert_true(fabs((a) - (b)) <= (tolerance))

static double uniform(random_state *random)
{
    return (double)random_float(random, -1, 1);
}

static void a_matrix_is_the_product_of_its_svd_at_every_rank(void **state)
{
    (void)state;
    random_state random = {1};
    for (int32_t round = 0; round < 200; round++) {
        double m[9] = {0}, u[9], values[3], v[9];
        for (int32_t rank = 0; rank < round % 4; rank++) {
            double r[9];
            for (int32_t i = 0; i < 9; i++)
                r[i] = uniform(&random);
            tsr_add_outer3(m, tsr_row3(r, 0), tsr_row3(r, 1));
        }
        tsr_svd3(m, u, values, v);
        assert_near(tsr_determinant3(u), 1, 1e-12);
        assert_near(tsr_determinant3(v), 1, 1e-12);
        assert_true(values[0] >= values[1] && values[1] >= fabs(values[2]) - 1e-12);
        for (int32_t i = 0; i < 9; i++) {
            double sum = 0;
            for (int32_t k = 0; k < 3; k++)
                sum += u[i / 3 * 3 + k] * values[k] * v[i % 3 * 3 + k];
            assert_near(sum, m[i], 1e-11);
        }
    }
}

static void rotation_vectors_survive_a_round_trip(void **state)
{
    (void)state;
    double rotation[9];
    tsr_rotation_from_vector((tsr_vector3){0, 0, M_PI / 2}, rotation);
    assert_near(tsr_apply3(rotation, (tsr_vector3){1, 0, 0}).y, 1, 1e-15);
    const double angles[] = {0, 1e-12, 1e-5, 1, 2.5, M_PI - 1e-9};
    random_state random = {2};
    for (size_t i = 0; i < 20 * COUNT_OF(angles); i++) {
        tsr_vector3 axis;
        axis.x = uniform(&random);
        axis.y = uniform(&random);
        axis.z = uniform(&random);
        const tsr_vector3 vector = tsr_scale3(tsr_unit3(axis), angles[i % COUNT_OF(angles)]);
        tsr_rotation_from_vector(vector, rotation);
        assert_near(tsr_length3(tsr_subtract3(tsr_rotation_to_vector(rotation), vector)), 0, 1e-13);
    }
}

static int32_t rosenbrock(const void *data, int32_t block, const double *shared, const double *own,
                          double *residuals)
{
    (void)data, (void)own;
    residuals[0] = block == 0 ? 10 * (shared[1] - shared[0] * shared[0]) : 1 - shared[0];
    return 1;
}

static void a_curved_valley_is_followed_and_an_idle_parameter_stays(void **state)
{
    (void)state;
    const tsr_least_squares problem = {rosenbrock, NULL, 3, 0, 2, 1, 100, 1e-12};
    double memory[TSR_LEAST_SQUARES_DOUBLES(3, 0, 2, 1)], covariance[9];
    double parameters[3] = {-1.2, 1, 7};
    assert_near(tsr_minimize(&problem, parameters, memory), 0, 1e-20);
    assert_near(parameters[0], 1, 1e-9);
    assert_near(parameters[1], 1, 1e-9);
    assert_near(parameters[2], 7, 0);
    assert_false(tsr_shared_covariance(&problem, parameters, memory, covariance));
    parameters[0] = (double)NAN;
    assert_true(isinf(tsr_minimize(&problem, parameters, memory)));
}

/* Block b has five samples of 3 x^2 + b x - b, at x = -2 to 2. */
static int32_t parabolas(const void *data, int32_t block, const double *shared, const double *own,
                         double *residuals)
{
    (void)data;
    for (int32_t x = -2; x <= 2; x++)
        residuals[x + 2] = (shared[0] - 3) * x * x + (own[0] - block) * x + own[1] + block;
    return 5;
}

static void blocks_have_their_own_parameters_which_widen_the_covariance(void **state)
{
    (void)state;
    enum {
        BLOCKS = 10
    };
    const tsr_least_squares problem = {parabolas, NULL, 1, 2, BLOCKS, 5, 20, 1e-12};
    double memory[TSR_LEAST_SQUARES_DOUBLES(1, 2, BLOCKS, 5)], variance = 0;
    double parameters[1 + 2 * BLOCKS] = {0};
    tsr_minimize(&problem, parameters, memory);
    assert_near(parameters[0], 3, 1e-9);
    for (int32_t block = 0; block < BLOCKS; block++) {
        assert_near(parameters[1 + 2 * block], block, 1e-9);
        assert_near(parameters[2 + 2 * block], -block, 1e-9);
    }
    /* The squares of x^2 about its mean add up to 14. */
    assert_true(tsr_shared_covariance(&problem, parameters, memory, &variance));
    assert_near(variance, 1.0 / (14 * BLOCKS), 1e-8);
}

static void a_linear_homography_is_exact_for_points_and_for_rays(void **state)
{
    (void)state;
    const double truth[9] = {0.9, 0.2, 3000, -0.1, 1.1, -40, 1e-4, -2e-4, 1};
    tsr_xy from[6] = {{0, 0}, {600, 0}, {600, 400}, {0, 400}, {300, 0}, {100, 0}}, to[6];
    tsr_vector3 rays[6];
    for (int32_t i = 0; i < 6; i++) {
        rays[i] = tsr_apply3(truth, (tsr_vector3){from[i].x, from[i].y, 1});
        to[i] = (tsr_xy){rays[i].x / rays[i].z, rays[i].y / rays[i].z};
        rays[i] = tsr_scale3(rays[i], -1 - i);
    }
    double h[9], backwards[9];
    assert_true(tsr_linear_homography(TSR_POINTS(from, 4), TSR_POINTS(to, 4), h));
    assert_true(tsr_linear_homography_to_rays(TSR_POINTS(from, 6), rays, backwards));
    assert_true(h[8] > 0 && backwards[8] < 0);
    for (int32_t i = 0; i < 9; i++) {
        assert_near(h[i] / h[8], truth[i], 1e-7);
        assert_near(backwards[i] / backwards[8], truth[i], 1e-5);
    }
    for (size_t count = 0; count < 4; count++)
        assert_false(tsr_linear_homography(TSR_POINTS(from, count), TSR_POINTS(to, count), h));
    from[2] = from[4];
    assert_false(tsr_linear_homography(TSR_POINTS(from, 4), TSR_POINTS(to, 4), h));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_is_the_product_of_its_svd_at_every_rank),
        cmocka_unit_test(rotation_vectors_survive_a_round_trip),
        cmocka_unit_test(a_curved_valley_is_followed_and_an_idle_parameter_stays),
        cmocka_unit_test(blocks_have_their_own_parameters_which_widen_the_covariance),
        cmocka_unit_test(a_linear_homography_is_exact_for_points_and_for_rays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
