/* Four points are a projective basis, so the homography needs no linear solver, and no entry of it
 * is taken to be other than 0. */
#include "core/ops/geometry/homography.h"

#include "core/base/check.h"

#include <math.h>
#include <tarsier/warp.h>

/* A triangle with less than this share of the area of all four is a line. */
#define FLATTEST 1e-9

double tsr_adjugate(const double matrix[9], double adjugate[9])
{
    for (size_t row = 0; row < 3; row++) {
        const double *a = &matrix[3 * ((row + 1) % 3)], *b = &matrix[3 * ((row + 2) % 3)];
        for (size_t column = 0; column < 3; column++) {
            const size_t i = (column + 1) % 3, j = (column + 2) % 3;
            adjugate[3 * column + row] = a[i] * b[j] - a[j] * b[i];
        }
    }
    return matrix[0] * adjugate[0] + matrix[1] * adjugate[3] + matrix[2] * adjugate[6];
}

static double twice_area(tsr_xy a, tsr_xy b, tsr_xy c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The matrix that takes the three axes and (1, 1, 1) to the points, less the first point. */
static bool basis_of(const tsr_xy p[4], double basis[9])
{
    const double areas[4] = {twice_area(p[3], p[1], p[2]), twice_area(p[0], p[3], p[2]),
                             twice_area(p[0], p[1], p[3]), twice_area(p[0], p[1], p[2])};
    double spread = 0;
    for (size_t i = 1; i < 4; i++)
        spread += (p[i].x - p[0].x) * (p[i].x - p[0].x) + (p[i].y - p[0].y) * (p[i].y - p[0].y);
    for (size_t i = 0; i < 4; i++)
        if (!(fabs(areas[i]) > FLATTEST * spread))
            return false;
    for (size_t i = 0; i < 3; i++) {
        basis[6 + i] = areas[i] / areas[3];
        basis[i] = (p[i].x - p[0].x) * basis[6 + i];
        basis[3 + i] = (p[i].y - p[0].y) * basis[6 + i];
    }
    return true;
}

void tsr_normalize_homography(double homography[9])
{
    double largest = 0;
    for (size_t i = 0; i < 9; i++)
        if (fabs(homography[i]) > fabs(largest))
            largest = homography[i];
    const bool ends_in_0 = fabs(homography[8]) <= 1e-12 * fabs(largest);
    const double divisor = ends_in_0 ? largest : homography[8];
    for (size_t i = 0; i < 9; i++)
        homography[i] = homography[i] / divisor + 0.0; /* adding 0 makes -0 into 0 */
    if (ends_in_0)
        homography[8] = 0;
}

bool tsr_solve_homography(const tsr_xy from[4], const tsr_xy to[4], double homography[9])
{
    double a[9], b[9], inverse[9], h[9];
    if (!basis_of(from, a) || !basis_of(to, b))
        return false;
    tsr_adjugate(a, inverse);
    for (size_t i = 0; i < 9; i += 3) {
        for (size_t j = 0; j < 3; j++)
            h[i + j] = b[i] * inverse[j] + b[i + 1] * inverse[3 + j] + b[i + 2] * inverse[6 + j];
        h[i + 2] -= h[i] * from[0].x + h[i + 1] * from[0].y;
    }
    for (size_t j = 0; j < 3; j++) {
        h[j] += to[0].x * h[6 + j];
        h[3 + j] += to[0].y * h[6 + j];
    }
    tsr_normalize_homography(h);
    for (size_t i = 0; i < 9; i++)
        if (!isfinite(h[i]))
            return false;
    memcpy(homography, h, sizeof h);
    return true;
}

static tsr_status read_quad(tsr_error *error, const char *name, tsr_points points, tsr_xy quad[4])
{
    if (points.count != 4)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s has %zu points; it must have 4", name,
                        points.count);
    TSR_TRY(tsr_check_finite_points(error, name, points));
    for (size_t i = 0; i < 4; i++)
        quad[i] = tsr_point_at(points, i);
    return TSR_OK;
}

tsr_status tsr_homography_from_quad(tsr_points from, tsr_points to, double homography[9],
                                    tsr_error *error)
{
    tsr_xy sources[4], targets[4];
    TSR_TRY(read_quad(error, "from", from, sources));
    TSR_TRY(read_quad(error, "to", to, targets));
    TSR_TRY(tsr_check_pointer(error, "homography", homography));
    if (!tsr_solve_homography(sources, targets, homography))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "three of the four corners lie on a line");
    return TSR_OK;
}
