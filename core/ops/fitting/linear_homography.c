#include "core/ops/fitting/linear_homography.h"

#include "core/ops/fitting/algebra.h"

/* Targets are points or, if `rays` is set, directions. */
typedef struct targets {
    tsr_points points;
    const tsr_vector3 *rays;
} targets;

static tsr_vector3 homogeneous(tsr_points points, size_t index)
{
    const tsr_xy point = tsr_point_at(points, index);
    return (tsr_vector3){point.x, point.y, 1};
}

static tsr_vector3 target_at(const targets *to, size_t index)
{
    return to->rays ? tsr_unit3(to->rays[index]) : homogeneous(to->points, index);
}

/* Moves the points' mean to the origin, and their mean squared distance from it to 2. */
static void condition_points(tsr_points points, double m[9])
{
    tsr_vector3 mean = {0, 0, 0};
    for (size_t i = 0; i < points.count; i++)
        mean = tsr_add3(mean, homogeneous(points, i));
    mean = tsr_scale3(mean, 1 / mean.z);
    double squares = 0;
    for (size_t i = 0; i < points.count; i++) {
        const tsr_vector3 offset = tsr_subtract3(homogeneous(points, i), mean);
        squares += tsr_dot3(offset, offset);
    }
    const double scale = sqrt(2 * (double)points.count / squares);
    tsr_from_columns3((tsr_vector3){scale, 0, 0}, (tsr_vector3){0, scale, 0},
                      (tsr_vector3){-scale * mean.x, -scale * mean.y, 1}, m);
}

/* Turns the rays' mean to z, and spreads them about it likewise. */
static void condition_rays(const tsr_vector3 *rays, size_t count, double m[9])
{
    tsr_vector3 mean = {0, 0, 0};
    for (size_t i = 0; i < count; i++)
        mean = tsr_add3(mean, tsr_unit3(rays[i]));
    mean = tsr_unit3(mean);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const tsr_vector3 offset = tsr_subtract3(tsr_unit3(rays[i]), mean);
        squares += tsr_dot3(offset, offset);
    }
    const tsr_vector3 side =
        tsr_scale3(tsr_perpendicular3(mean), sqrt(2 * (double)count / squares));
    tsr_from_columns3(side, tsr_cross3(mean, side), mean, m);
    tsr_transpose3(m, m);
}

/* Adds the square of the three equations to x (H from) = 0. */
static void add_match(double normal[81], tsr_vector3 from, tsr_vector3 to)
{
    double left[9] = {0}, right[9] = {0};
    tsr_add_outer3(left, to, tsr_scale3(to, -1));
    for (int32_t i = 0; i < 9; i += 4)
        left[i] += tsr_dot3(to, to);
    tsr_add_outer3(right, from, from);
    for (int32_t i = 0; i < 9; i++)
        for (int32_t j = 0; j < 9; j++)
            normal[i * 9 + j] += left[i / 3 * 3 + j / 3] * right[i % 3 * 3 + j % 3];
}

static bool solve(tsr_points from, const targets *to, double to_conditioner[9], double h[9])
{
    double from_conditioner[9], normal[81] = {0}, values[9], vectors[81];
    condition_points(from, from_conditioner);
    for (size_t i = 0; i < from.count; i++)
        add_match(normal, tsr_apply3(from_conditioner, homogeneous(from, i)),
                  tsr_apply3(to_conditioner, target_at(to, i)));
    tsr_symmetric_eigen(normal, 9, values, vectors);
    if (!(values[1] > 1e-13 * values[8]) || !(fabs(tsr_determinant3(vectors)) > 1e-10) ||
        !tsr_invert3(to_conditioner, to_conditioner))
        return false;
    tsr_multiply3(to_conditioner, vectors, h);
    tsr_multiply3(h, from_conditioner, h);

    double agreement = 0, squares = 0;
    for (size_t i = 0; i < from.count; i++) {
        const tsr_vector3 mapped = tsr_apply3(h, homogeneous(from, i));
        agreement += to->rays ? tsr_dot3(mapped, target_at(to, i)) : mapped.z;
    }
    for (int32_t i = 0; i < 9; i++)
        squares += h[i] * h[i];
    for (int32_t i = 0; i < 9; i++)
        h[i] /= agreement < 0 ? -sqrt(squares) : sqrt(squares);
    return isfinite(squares);
}

bool tsr_linear_homography(tsr_points from, tsr_points to, double homography[9])
{
    double conditioner[9];
    condition_points(to, conditioner);
    return solve(from, &(targets){.points = to}, conditioner, homography);
}

bool tsr_linear_homography_to_rays(tsr_points from, const tsr_vector3 *rays, double homography[9])
{
    double conditioner[9];
    condition_rays(rays, from.count, conditioner);
    return solve(from, &(targets){.rays = rays}, conditioner, homography);
}
