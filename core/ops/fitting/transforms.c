#include "core/ops/fitting/transforms.h"

#include "core/base/vector2.h"
#include "core/ops/fitting/algebra.h"
#include "core/ops/geometry/homography.h"

static tsr_point_pair difference(tsr_point_pair a, tsr_point_pair b)
{
    return (tsr_point_pair){tsr_subtract2(a.from, b.from), tsr_subtract2(a.to, b.to)};
}

static tsr_vector3 place_and_length(const tsr_point_pair *pairs, const uint32_t *sample)
{
    const tsr_xy a = pairs[sample[0]].from, b = pairs[sample[1]].from;
    return (tsr_vector3){(a.x + b.x) / 2, (a.y + b.y) / 2, fabs(a.x - b.x) + fabs(a.y - b.y)};
}

static bool span_a_plane(tsr_xy a, tsr_xy b)
{
    return fabs(tsr_cross2(a, b)) > 1e-9 * (a.x * a.x + a.y * a.y + b.x * b.x + b.y * b.y);
}

/* The transform that takes a point and two vectors to their matches. */
static bool affine_through(tsr_point_pair origin, tsr_point_pair u, tsr_point_pair v, double m[9])
{
    if (!span_a_plane(u.from, v.from) || !span_a_plane(u.to, v.to))
        return false;
    const double area = tsr_cross2(u.from, v.from);
    m[0] = (u.to.x * v.from.y - v.to.x * u.from.y) / area;
    m[1] = (v.to.x * u.from.x - u.to.x * v.from.x) / area;
    m[2] = origin.to.x - m[0] * origin.from.x - m[1] * origin.from.y;
    m[3] = (u.to.y * v.from.y - v.to.y * u.from.y) / area;
    m[4] = (v.to.y * u.from.x - u.to.y * v.from.x) / area;
    m[5] = origin.to.y - m[3] * origin.from.x - m[4] * origin.from.y;
    m[6] = m[7] = 0;
    m[8] = 1;
    return true;
}

static int32_t solve_similarity(const void *matches, const uint32_t *sample, tsr_estimate *solution)
{
    const tsr_point_pair *pairs = matches;
    const tsr_point_pair u = difference(pairs[sample[1]], pairs[sample[0]]);
    const tsr_point_pair turned = {{-u.from.y, u.from.x}, {-u.to.y, u.to.x}};
    solution->translation = place_and_length(pairs, sample);
    return affine_through(pairs[sample[0]], u, turned, solution->rotation);
}

static int32_t solve_affine(const void *matches, const uint32_t *sample, tsr_estimate *solution)
{
    const tsr_point_pair *pairs = matches, origin = pairs[sample[0]];
    solution->translation = place_and_length(pairs, sample);
    return affine_through(origin, difference(pairs[sample[1]], origin),
                          difference(pairs[sample[2]], origin), solution->rotation);
}

static int32_t solve_homography(const void *matches, const uint32_t *sample, tsr_estimate *solution)
{
    const tsr_point_pair *pairs = matches;
    tsr_xy from[4], to[4];
    for (int32_t i = 0; i < 4; i++) {
        from[i] = pairs[sample[i]].from;
        to[i] = pairs[sample[i]].to;
    }
    solution->translation = place_and_length(pairs, sample);
    return tsr_solve_homography(from, to, solution->rotation);
}

static tsr_xy transfer_residual(const void *matches, const tsr_estimate *estimate, uint32_t index)
{
    const tsr_point_pair *pair = (const tsr_point_pair *)matches + index;
    const tsr_vector3 mapped =
        tsr_apply3(estimate->rotation, (tsr_vector3){pair->from.x, pair->from.y, 1});
    const double scale = 1 / mapped.z;
    return (tsr_xy){mapped.x * scale - pair->to.x, mapped.y * scale - pair->to.y};
}

/* The first four parameters keep a similarity one, and the first six an affine transform. */
void tsr_move_transform(const void *matches, const double step[TSR_MAX_FREEDOM],
                        tsr_estimate *estimate)
{
    (void)matches;
    const double x = estimate->translation.x, y = estimate->translation.y;
    const double length = estimate->translation.z;
    const double outward[9] = {length, 0, x, 0, length, y, 0, 0, 1};
    const double inward[9] = {1 / length, 0, -x / length, 0, 1 / length, -y / length, 0, 0, 1};
    double change[9];
    tsr_from_columns3((tsr_vector3){step[2] + step[4], step[5] + step[3], step[6]},
                      (tsr_vector3){step[5] - step[3], step[2] - step[4], step[7]},
                      (tsr_vector3){step[0], step[1], 0}, change);
    tsr_multiply3(outward, change, change);
    tsr_multiply3(change, inward, change);
    tsr_multiply3(estimate->rotation, change, change);
    for (int32_t i = 0; i < 9; i++)
        estimate->rotation[i] += change[i];
}

const tsr_estimator tsr_transform_estimators[3] = {
    {2, 4, 2, solve_similarity, transfer_residual, NULL, tsr_move_transform},
    {3, 6, 2, solve_affine, transfer_residual, NULL, tsr_move_transform},
    {4, 8, 2, solve_homography, transfer_residual, NULL, tsr_move_transform}};
