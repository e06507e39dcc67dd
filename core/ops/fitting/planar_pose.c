/* The first pose is that of Collins and Bartoli's infinitesimal plane (IPPE), taken on rays. */
#include "core/ops/fitting/planar_pose.h"

#include "core/base/vector2.h"
#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/linear_homography.h"

enum {
    MOST_FOR_A_START = 64,
    ITERATIONS = 50
};

/* Points are flat if their depth is under this share of their width, both as deviations. */
#define FLATNESS 0.05

void tsr_survey_points(tsr_sightings *sightings, tsr_selection selection)
{
    tsr_vector3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < selection.count; i++)
        sum = tsr_add3(sum, sightings->points[tsr_selected(selection, i)]);
    sightings->center = tsr_scale3(sum, 1.0 / selection.count);
    double scatter[9] = {0}, spreads[3], axes[9];
    for (uint32_t i = 0; i < selection.count; i++) {
        const tsr_vector3 offset =
            tsr_subtract3(sightings->points[tsr_selected(selection, i)], sightings->center);
        tsr_add_outer3(scatter, offset, offset);
    }
    tsr_symmetric_eigen(scatter, 3, spreads, axes);
    const tsr_vector3 x = tsr_row3(axes, 2), y = tsr_row3(axes, 1);
    tsr_from_columns3(x, y, tsr_cross3(x, y), axes);
    tsr_transpose3(axes, sightings->axes);
    sightings->radius = sqrt((spreads[0] + spreads[1] + spreads[2]) / selection.count);
    sightings->is_flat = spreads[0] <= FLATNESS * FLATNESS * spreads[1];
}

tsr_xy tsr_reprojection_residual(const void *sightings, const tsr_pose *pose, uint32_t index)
{
    const tsr_sightings *s = sightings;
    const tsr_vector3 ray = tsr_apply_pose(pose, s->points[index]);
    if (s->optics->lens.model == TSR_LENS_PINHOLE && !(ray.z > 0))
        return (tsr_xy){HUGE_VAL, HUGE_VAL};
    const tsr_xy expected = tsr_lens_formula(&s->optics->lens, ray);
    return tsr_subtract2(expected, tsr_point_at(s->pixels, index));
}

static void put_center_at(const tsr_sightings *sightings, tsr_vector3 place, tsr_pose *pose)
{
    pose->translation = tsr_subtract3(place, tsr_apply3(pose->rotation, sightings->center));
}

/* The first three parameters shift it, and the others turn it. */
void tsr_move_pose(const void *sightings, const double step[TSR_MAX_FREEDOM], tsr_pose *pose)
{
    const tsr_sightings *s = sightings;
    const tsr_vector3 place = tsr_apply_pose(pose, s->center);
    const tsr_vector3 shift = {step[0], step[1], step[2]};
    tsr_turn(step + 3, pose->rotation);
    put_center_at(s, tsr_add3(place, tsr_scale3(shift, tsr_length3(place) + s->radius)), pose);
}

static double refine(const tsr_sightings *sightings, tsr_selection selection, int32_t freedom,
                     tsr_pose *pose)
{
    const tsr_estimator estimator = {.freedom = freedom,
                                     .dimensions = 2,
                                     .residual = tsr_reprojection_residual,
                                     .move = tsr_move_pose};
    return sqrt(tsr_refine(&estimator, sightings, selection, ITERATIONS, pose) / selection.count);
}

static void reflection_along(tsr_vector3 unit, double reflection[9])
{
    for (int32_t i = 0; i < 9; i++)
        reflection[i] = i % 4 == 0;
    tsr_add_outer3(reflection, tsr_scale3(unit, -2), unit);
}

/* From afar, a plane looks the same when it is mirrored along the line of sight. */
static tsr_pose mirrored(const tsr_sightings *sightings, tsr_pose pose)
{
    const tsr_vector3 place = tsr_apply_pose(&pose, sightings->center);
    double reflection[9];
    reflection_along(tsr_unit3(place), reflection);
    tsr_multiply3(reflection, pose.rotation, pose.rotation);
    reflection_along(tsr_row3(sightings->axes, 2), reflection);
    tsr_multiply3(pose.rotation, reflection, pose.rotation);
    put_center_at(sightings, place, &pose);
    return pose;
}

/* Grows as the angle between the two shrinks. */
static double likeness(const tsr_pose *a, const tsr_pose *b)
{
    double sum = 0;
    for (int32_t i = 0; i < 9; i++)
        sum += a->rotation[i] * b->rotation[i];
    return sum;
}

void tsr_refine_both_poses(const tsr_sightings *sightings, tsr_selection selection,
                           tsr_pose poses[2], double errors[2])
{
    errors[0] = refine(sightings, selection, 6, &poses[0]);
    const tsr_pose mirror = mirrored(sightings, poses[0]);
    poses[1] = mirror;
    errors[1] = refine(sightings, selection, 6, &poses[1]);
    if (errors[1] < errors[0]) {
        const tsr_pose better = poses[1];
        const double error = errors[1];
        poses[1] = poses[0], errors[1] = errors[0];
        poses[0] = better, errors[0] = error;
    }
    /* Near by there is no second minimum, and both end at one pose. Equal errors would then tell of
     * a doubt where there is none, so the second keeps its tilt. */
    if (3 - likeness(&poses[0], &poses[1]) < (3 - likeness(&poses[0], &mirror)) / 16 ||
        likeness(&poses[0], &poses[1]) > 3 - 1e-4) {
        poses[1] = mirrored(sightings, poses[0]);
        errors[1] = fmax(refine(sightings, selection, 3, &poses[1]), errors[0]);
    }
}

/* `h` takes the plane, with the points' centre as its origin, to rays. */
static tsr_pose pose_from_homography(const tsr_sightings *sightings, const double h[9])
{
    const tsr_vector3 sight = tsr_unit3(tsr_column3(h, 2));
    tsr_vector3 across[2]; /* what is seen of the plane's axes, over its distance */
    for (int32_t i = 0; i < 2; i++) {
        const tsr_vector3 slope = tsr_scale3(tsr_column3(h, i), 1 / tsr_length3(tsr_column3(h, 2)));
        across[i] = tsr_subtract3(slope, tsr_scale3(sight, tsr_dot3(slope, sight)));
    }
    /* Some direction in the plane is not foreshortened, which gives the distance. */
    const double xx = tsr_dot3(across[0], across[0]), yy = tsr_dot3(across[1], across[1]);
    const double xy = tsr_dot3(across[0], across[1]);
    const double largest = (xx + yy + sqrt((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
    const double x_depth = sqrt(fabs(largest - xx));
    const double y_depth = sqrt(fabs(largest - yy)) * (xy > 0 ? -1 : 1);
    const tsr_vector3 x = tsr_unit3(tsr_add3(across[0], tsr_scale3(sight, x_depth)));
    const tsr_vector3 y = tsr_unit3(tsr_add3(across[1], tsr_scale3(sight, y_depth)));

    tsr_pose pose;
    tsr_from_columns3(x, y, tsr_cross3(x, y), pose.rotation);
    tsr_multiply3(pose.rotation, sightings->axes, pose.rotation);
    put_center_at(sightings, tsr_scale3(sight, 1 / sqrt(largest)), &pose);
    return pose;
}

static bool find_homography(const tsr_sightings *sightings, double h[9])
{
    tsr_xy flat[MOST_FOR_A_START];
    tsr_vector3 rays[MOST_FOR_A_START];
    const size_t count = sightings->pixels.count;
    const size_t step = (count + MOST_FOR_A_START - 1) / MOST_FOR_A_START;
    size_t used = 0;
    /* Even steps through a grid could stay in one column. */
    for (size_t first = 0; first < count; first += step) {
        const size_t i = (first + used % step) % count;
        const tsr_vector3 point =
            tsr_apply3(sightings->axes, tsr_subtract3(sightings->points[i], sightings->center));
        flat[used] = (tsr_xy){point.x, point.y};
        used += tsr_optics_unproject(sightings->optics, tsr_point_at(sightings->pixels, i),
                                     &rays[used]);
    }
    return tsr_linear_homography_to_rays(TSR_POINTS(flat, used), rays, h);
}

bool tsr_planar_poses(const tsr_optics *optics, const tsr_vector3 *points, tsr_points pixels,
                      tsr_pose poses[2], double errors[2])
{
    tsr_sightings sightings = {.optics = optics, .points = points, .pixels = pixels};
    const tsr_selection all = {NULL, (uint32_t)pixels.count};
    double h[9];
    tsr_survey_points(&sightings, all);
    if (!find_homography(&sightings, h))
        return false;
    poses[0] = pose_from_homography(&sightings, h);
    tsr_refine_both_poses(&sightings, all, poses, errors);
    return isfinite(errors[0]);
}
