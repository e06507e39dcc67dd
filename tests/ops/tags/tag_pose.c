#include "tests/support/test.h"

#include <math.h>

static const tsr_lens pinhole = {640, 480, .fx = 600, .fy = 600, .cx = 320, .cy = 240};
static const tsr_lens fisheye = {640, 640, TSR_LENS_FISHEYE, 150, 150, 320, 320, .distortion = {0}};
static const tsr_tag_pose_params tenth = {sizeof tenth, 0.1};

static tsr_tag_pose_result poses_of(tsr_context *context, const tsr_lens *lens, tsr_tag tag)
{
    tsr_tag_pose_result found;
    assert_ok(context, tsr_tag_pose(context, lens, &tag, &tenth, &found));
    return found;
}

/* Turned about the camera's y axis. */
static tsr_pose pose_at(double radians, double x, double y, double z)
{
    return (tsr_pose){{cos(radians), 0, sin(radians), 0, 1, 0, -sin(radians), 0, cos(radians)},
                      {x, y, z}};
}

/* Through either of the two ideal lenses. */
static tsr_tag seen_at(const tsr_lens *lens, const tsr_pose *pose)
{
    tsr_tag tag = {0};
    for (size_t i = 0; i < 4; i++) {
        const double right = i == 1 || i == 2 ? 0.05 : -0.05, down = i < 2 ? -0.05 : 0.05;
        const double x = pose->translation.x + pose->rotation[0] * right;
        const double y = pose->translation.y + down;
        const double z = pose->translation.z + pose->rotation[6] * right;
        const double scale = lens == &fisheye ? atan2(hypot(x, y), z) / hypot(x, y) : 1 / z;
        tag.corners[i] = (tsr_position){(float)(lens->cx + lens->fx * scale * x),
                                        (float)(lens->cy + lens->fy * scale * y)};
    }
    return tag;
}

static void assert_pose(const tsr_tag_pose_result *found, const tsr_pose *truth)
{
    const tsr_vector3 a = found->poses[0].translation, b = truth->translation;
    assert_int_equal(found->is_found, 1);
    assert_true(fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z) < 1e-5);
    for (size_t i = 0; i < 9; i++)
        assert_true(fabs(found->poses[0].rotation[i] - truth->rotation[i]) < 1e-3);
    assert_true(found->errors[0] < 1e-3);
}

static void a_tag_seen_squarely_has_no_rotation_and_is_ambiguous(void **state)
{
    const tsr_tag tag = {.corners = {{290, 210}, {350, 210}, {350, 270}, {290, 270}}};
    const tsr_tag_pose_result found = poses_of(*state, &pinhole, tag);
    const tsr_pose truth = pose_at(0, 0, 0, 1);
    assert_pose(&found, &truth);
    assert_true(found.ambiguity > 0.99 && found.ambiguity <= 1);
}

static void a_tilted_tag_nearby_is_not_ambiguous(void **state)
{
    const tsr_pose truth = pose_at(0.7, 0, 0.02, 0.5);
    const tsr_tag_pose_result found = poses_of(*state, &pinhole, seen_at(&pinhole, &truth));
    assert_pose(&found, &truth);
    assert_true(found.ambiguity < 0.01 && found.errors[1] > 1);
    assert_true(found.poses[1].rotation[2] < -0.5);
    assert_true(fabs(found.poses[1].translation.z - 0.5) < 0.03);
}

static void a_fisheye_gives_poses_beside_and_behind_the_camera(void **state)
{
    for (int32_t i = 0; i < 5; i++) {
        const double bearing = 0.45 * i;
        const tsr_pose truth = pose_at(bearing - 0.5, 0.4 * sin(bearing), 0.03, 0.4 * cos(bearing));
        const tsr_tag_pose_result found = poses_of(*state, &fisheye, seen_at(&fisheye, &truth));
        assert_pose(&found, &truth);
    }
}

static void impossible_corners_have_no_pose(void **state)
{
    tsr_lens folded = fisheye; /* it reaches 82 pixels from the centre */
    folded.distortion[0] = -0.5;
    tsr_tag tag = {.corners = {{380, 300}, {420, 300}, {420, 340}, {380, 340}}};
    const tsr_tag_pose_result found = poses_of(*state, &folded, tag);
    assert_true(!found.is_found && found.poses[0].translation.z == 0);
    tag.corners[2].x = NAN;
    assert_false(poses_of(*state, &pinhole, tag).is_found);
    assert_false(poses_of(*state, &pinhole, (tsr_tag){0}).is_found);
}

static void wrong_arguments_are_named(void **state)
{
    const tsr_tag tag = {0};
    const tsr_tag_pose_params flat = {sizeof flat, 0};
    tsr_tag_pose_result found;
    assert_refused(*state, tsr_tag_pose(*state, &pinhole, &tag, &flat, &found), "side");
    assert_refused(*state, tsr_tag_pose(*state, NULL, &tag, NULL, &found), "lens");
    assert_refused(*state, tsr_tag_pose(*state, &pinhole, NULL, NULL, &found), "tag");
    assert_refused(*state, tsr_tag_pose(*state, &pinhole, &tag, NULL, NULL), "result");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tag_seen_squarely_has_no_rotation_and_is_ambiguous),
        cmocka_unit_test(a_tilted_tag_nearby_is_not_ambiguous),
        cmocka_unit_test(a_fisheye_gives_poses_beside_and_behind_the_camera),
        cmocka_unit_test(impossible_corners_have_no_pose),
        cmocka_unit_test(wrong_arguments_are_named)};
    return run_on_every_backend(tests);
}
