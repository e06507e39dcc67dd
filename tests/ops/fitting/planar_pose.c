#include "core/ops/fitting/planar_pose.h"

#include "core/ops/fitting/algebra.h"
#include "tests/support/test.h"

static const tsr_lens pinhole = {.fx = 600, .fy = 600, .cx = 320, .cy = 240};
static const tsr_lens fisheye = {
    .model = TSR_LENS_FISHEYE, .fx = 190, .fy = 190, .cx = 320, .cy = 320, .distortion = {0.02}};
static const tsr_vector3 tag[4] = {
    {-0.05, -0.05, 0}, {0.05, -0.05, 0}, {0.05, 0.05, 0}, {-0.05, 0.05, 0}};

static double distance_between(const tsr_pose *a, const tsr_pose *b)
{
    double sum = tsr_length3(tsr_subtract3(a->translation, b->translation));
    for (int32_t i = 0; i < 9; i++)
        sum += fabs(a->rotation[i] - b->rotation[i]);
    return sum;
}

static void solve(const tsr_lens *lens, const tsr_vector3 *points, size_t count,
                  const tsr_pose *truth, tsr_pose poses[2], double errors[2])
{
    tsr_xy pixels[200];
    for (size_t i = 0; i < count; i++)
        pixels[i] = tsr_lens_formula(lens, tsr_apply_pose(truth, points[i]));
    const tsr_optics optics = tsr_optics_of(lens);
    assert_true(tsr_planar_poses(&optics, points, TSR_POINTS(pixels, count), poses, errors));
    assert_true(errors[0] < 1e-6 && errors[0] <= errors[1]);
    assert_true(distance_between(&poses[0], truth) < 1e-5);
}

static void a_tag_that_faces_the_camera_has_two_like_poses(void **state)
{
    (void)state;
    const tsr_pose truth = {{1, 0, 0, 0, 1, 0, 0, 0, 1}, {0, 0, 1}};
    tsr_pose poses[2];
    double errors[2];
    solve(&pinhole, tag, 4, &truth, poses, errors);
    assert_true(errors[1] < 1e-6 && distance_between(&poses[1], &truth) < 1e-5);
}

static void the_second_pose_tilts_the_other_way_and_fits_only_from_afar(void **state)
{
    (void)state;
    for (int32_t is_far = 0; is_far < 2; is_far++) {
        tsr_pose truth = {.translation = {0, 0, is_far ? 4 : 0.15}}, poses[2];
        double errors[2];
        tsr_rotation_from_vector((tsr_vector3){0, 0.5, 0}, truth.rotation);
        solve(&pinhole, tag, 4, &truth, poses, errors);
        assert_true(fabs(tsr_rotation_to_vector(poses[1].rotation).y + 0.5) < 0.1);
        assert_true(is_far ? errors[1] < 0.2 : errors[1] > 10);
    }
}

static void a_board_in_any_plane_is_found_beside_a_fisheye(void **state)
{
    (void)state;
    tsr_vector3 board[192];
    for (int32_t row = 0; row < 64; row++)
        for (int32_t column = 0; column < 3; column++)
            board[3 * row + column] = (tsr_vector3){0.1 * column, 0.2 + 0.1 * column, 0.01 * row};
    random_state random = {3};
    for (int32_t round = 0; round < 20; round++) {
        double turn[9];
        for (int32_t i = 0; i < 9; i++)
            turn[i] = (double)random_float(&random, -2, 2);
        tsr_pose truth = {.translation = {1.5, 0.2, -0.1}}, poses[2];
        double errors[2];
        tsr_rotation_from_vector(tsr_row3(turn, 0), truth.rotation);
        solve(&fisheye, board, COUNT_OF(board), &truth, poses, errors);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tag_that_faces_the_camera_has_two_like_poses),
        cmocka_unit_test(the_second_pose_tilts_the_other_way_and_fits_only_from_afar),
        cmocka_unit_test(a_board_in_any_plane_is_found_beside_a_fisheye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
