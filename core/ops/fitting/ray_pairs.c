#include "core/ops/fitting/ray_pairs.h"

#include "core/base/vector2.h"
#include "core/ops/fitting/algebra.h"
#include "core/ops/fitting/five_point.h"
#include "core/ops/fitting/transforms.h"
#include "core/ops/geometry/homography.h"

/* In square pixels. A sample's own matches fit exactly, unless they lie behind a camera, where
 * noise can put a distant one by this much. */
#define SAMPLE_TOLERANCE 9.0

bool tsr_ray_at(const tsr_optics *optics, tsr_xy pixel, tsr_ray *ray)
{
    if (!tsr_optics_unproject(optics, pixel, &ray->unit))
        return false;
    const double step = 1e-6;
    const tsr_vector3 u = tsr_scale3(tsr_perpendicular3(ray->unit), step);
    const tsr_vector3 v = tsr_cross3(ray->unit, u);
    const tsr_xy at = tsr_lens_formula(&optics->lens, ray->unit);
    const tsr_xy at_u = tsr_lens_formula(&optics->lens, tsr_add3(ray->unit, u));
    const tsr_xy at_v = tsr_lens_formula(&optics->lens, tsr_add3(ray->unit, v));
    const tsr_xy du = tsr_subtract2(at_u, at), dv = tsr_subtract2(at_v, at);
    const double area = tsr_cross2(du, dv);
    ray->per_x = tsr_subtract3(tsr_scale3(u, dv.y / area), tsr_scale3(v, du.y / area));
    ray->per_y = tsr_subtract3(tsr_scale3(v, du.x / area), tsr_scale3(u, dv.x / area));
    return isfinite(1 / area);
}

/* The offset in the second picture, shared between the two. */
static tsr_xy transfer_residual(const void *matches, const tsr_estimate *estimate, uint32_t index)
{
    const tsr_ray_pair *pair = (const tsr_ray_pair *)matches + index;
    const tsr_ray *to = &pair->to;
    const tsr_vector3 mapped = tsr_apply3(estimate->rotation, pair->from.unit);
    if (!(tsr_dot3(mapped, to->unit) > 0))
        return (tsr_xy){HUGE_VAL, HUGE_VAL};
    /* Cramer's rule for: mapped is along unit + x per_x + y per_y. */
    const tsr_vector3 normal = tsr_cross3(to->unit, mapped);
    const double scale = sqrt(0.5) / tsr_dot3(mapped, tsr_cross3(to->per_x, to->per_y));
    return (tsr_xy){tsr_dot3(normal, to->per_y) * scale, -tsr_dot3(normal, to->per_x) * scale};
}

double tsr_squared_parallax(const tsr_ray_pair *pairs, const tsr_estimate *estimate, uint32_t index)
{
    const tsr_xy miss = transfer_residual(pairs, estimate, index);
    return tsr_dot2(miss, miss);
}

static double squared_slope(const tsr_ray *ray, tsr_vector3 normal)
{
    const double x = tsr_dot3(normal, ray->per_x), y = tsr_dot3(normal, ray->per_y);
    return x * x + y * y;
}

/* Sampson's distance, with the lens's own derivatives. */
static tsr_xy epipolar_residual(const void *matches, const tsr_pose *pose, uint32_t index)
{
    const tsr_ray_pair *pair = (const tsr_ray_pair *)matches + index;
    const tsr_vector3 to_normal =
        tsr_cross3(pose->translation, tsr_apply3(pose->rotation, pair->from.unit));
    const tsr_vector3 from_normal =
        tsr_apply_transposed3(pose->rotation, tsr_cross3(pair->to.unit, pose->translation));
    const double slope =
        squared_slope(&pair->to, to_normal) + squared_slope(&pair->from, from_normal);
    return (tsr_xy){slope > 0 ? tsr_dot3(pair->to.unit, to_normal) / sqrt(slope) : 0, 0};
}

static bool is_in_front(const tsr_ray_pair *pair, const tsr_pose *pose)
{
    const tsr_vector3 from = tsr_apply3(pose->rotation, pair->from.unit), to = pair->to.unit;
    const tsr_vector3 normal = tsr_cross3(from, to);
    return tsr_dot3(tsr_cross3(to, pose->translation), normal) > 0 &&
           tsr_dot3(tsr_cross3(from, pose->translation), normal) > 0;
}

/* For rays that meet behind a camera, the nearest point in front is at infinity. */
static double squared_motion_error(const void *matches, const tsr_pose *pose, uint32_t index)
{
    const tsr_ray_pair *pairs = matches;
    if (!is_in_front(&pairs[index], pose))
        return tsr_squared_parallax(pairs, pose, index);
    const double distance = epipolar_residual(pairs, pose, index).x;
    return distance * distance;
}

static void move_motion(const void *matches, const double step[TSR_MAX_FREEDOM], tsr_pose *pose)
{
    (void)matches;
    const tsr_vector3 u = tsr_perpendicular3(pose->translation);
    const tsr_vector3 v = tsr_cross3(pose->translation, u);
    tsr_turn(step, pose->rotation);
    pose->translation = tsr_unit3(
        tsr_add3(pose->translation, tsr_add3(tsr_scale3(u, step[3]), tsr_scale3(v, step[4]))));
}

/* Of an essential matrix's four poses, the one that has the sample in front. The rotations are
 * Horn's: the cofactors of E, plus or minus t x E. */
static bool pose_of(const tsr_ray_pair *pairs, const uint32_t *sample, const double essential[9],
                    tsr_pose *best)
{
    double transposed[9], cofactors[9], squares = 0, least = SAMPLE_TOLERANCE;
    tsr_transpose3(essential, transposed);
    tsr_adjugate(transposed, cofactors);
    for (int32_t i = 0; i < 9; i++)
        squares += essential[i] * essential[i] / 2;
    const tsr_vector3 t = tsr_null_vector3(transposed);
    for (int32_t choice = 0; choice < 4; choice++) {
        const tsr_vector3 twist = tsr_scale3(t, (choice < 2 ? 1 : -1) / sqrt(squares));
        tsr_vector3 columns[3];
        for (int32_t i = 0; i < 3; i++)
            columns[i] = tsr_add3(tsr_scale3(tsr_column3(cofactors, i), 1 / squares),
                                  tsr_cross3(twist, tsr_column3(essential, i)));
        tsr_pose pose = {.translation = tsr_scale3(t, choice % 2 ? 1 : -1)};
        tsr_from_columns3(columns[0], columns[1], columns[2], pose.rotation);
        double error = 0;
        for (int32_t i = 0; i < 5 && error < least; i++)
            error += squared_motion_error(pairs, &pose, sample[i]);
        if (error < least)
            least = error, *best = pose;
    }
    if (least == SAMPLE_TOLERANCE)
        return false;
    tsr_nearest_rotation(best->rotation, best->rotation);
    return tsr_length3(t) > 0;
}

static int32_t solve_motion(const void *matches, const uint32_t *sample, tsr_pose *poses)
{
    const tsr_ray_pair *pairs = matches;
    tsr_vector3 from[5], to[5];
    for (int32_t i = 0; i < 5; i++) {
        from[i] = pairs[sample[i]].from.unit;
        to[i] = pairs[sample[i]].to.unit;
    }
    double essentials[TSR_MAX_SOLUTIONS][9];
    int32_t count = 0;
    for (int32_t i = tsr_solve_five_points(from, to, essentials) - 1; i >= 0; i--)
        count += pose_of(pairs, sample, essentials[i], &poses[count]);
    return count;
}

static int32_t solve_rotation(const void *matches, const uint32_t *sample, tsr_estimate *solution)
{
    const tsr_ray_pair *a = (const tsr_ray_pair *)matches + sample[0];
    const tsr_ray_pair *b = (const tsr_ray_pair *)matches + sample[1];
    double correlation[9] = {0};
    tsr_add_outer3(correlation, a->to.unit, a->from.unit);
    tsr_add_outer3(correlation, b->to.unit, b->from.unit);
    tsr_nearest_rotation(correlation, solution->rotation);
    solution->translation = (tsr_vector3){0, 0, 0};
    return 1;
}

static void move_rotation(const void *matches, const double step[TSR_MAX_FREEDOM],
                          tsr_estimate *estimate)
{
    (void)matches;
    tsr_turn(step, estimate->rotation);
}

/* Dividing by z does no harm to rays that point backwards, but for the sign of the whole. */
static int32_t solve_plane(const void *matches, const uint32_t *sample, tsr_estimate *solution)
{
    const tsr_ray_pair *pairs = matches, *first = &pairs[sample[0]];
    tsr_xy from[4], to[4];
    for (int32_t i = 0; i < 4; i++) {
        const tsr_vector3 a = pairs[sample[i]].from.unit, b = pairs[sample[i]].to.unit;
        from[i] = (tsr_xy){a.x / a.z, a.y / a.z};
        to[i] = (tsr_xy){b.x / b.z, b.y / b.z};
    }
    if (!tsr_solve_homography(from, to, solution->rotation))
        return 0;
    if (tsr_dot3(tsr_apply3(solution->rotation, first->from.unit), first->to.unit) < 0)
        for (int32_t i = 0; i < 9; i++)
            solution->rotation[i] = -solution->rotation[i];
    solution->translation = (tsr_vector3){0, 0, 1};
    return 1;
}

const tsr_estimator tsr_motion_estimator = {
    5, 5, 1, solve_motion, epipolar_residual, squared_motion_error, move_motion};
const tsr_estimator tsr_rotation_estimator = {
    2, 3, 2, solve_rotation, transfer_residual, NULL, move_rotation};
const tsr_estimator tsr_plane_estimator = {
    4, 8, 2, solve_plane, transfer_residual, NULL, tsr_move_transform};
