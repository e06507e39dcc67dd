/* The least circle rests on at most three points. Each round adds the point that lies furthest
 * outside, and keeps those of the four that their least circle rests on. That needs no memory and
 * no random order, and seldom more than ten rounds. */
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/regions/shapes_points.h"

#include <math.h>

enum {
    MOST_ROUNDS = 100 /* in case rounding makes them cycle */
};

#define SLACK (1 + 1e-13)

typedef struct support {
    tsr_xy points[3]; /* with a repeat, if two are enough */
    tsr_xy center;
    double squared_radius;
} support;

/* Of the circle through three points, or of the middle of a and c if they lie on one line. */
static tsr_xy circumcenter(tsr_xy a, tsr_xy b, tsr_xy c)
{
    const tsr_xy u = tsr_subtract2(b, a), v = tsr_subtract2(c, a);
    const double divisor = 2 * tsr_cross2(u, v);
    if (divisor == 0)
        return (tsr_xy){a.x + v.x / 2, a.y + v.y / 2};
    const double uu = tsr_dot2(u, u), vv = tsr_dot2(v, v);
    return (tsr_xy){a.x + (v.y * uu - u.y * vv) / divisor, a.y + (u.x * vv - v.x * uu) / divisor};
}

/* Candidates are judged by the radius that holds all four, so no test can fail by rounding. */
static support add_point(const support *old, tsr_xy point)
{
    static const uint8_t pairs[][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}};
    support best = {.squared_radius = HUGE_VAL};
    for (size_t i = 0; i < TSR_COUNT_OF(pairs); i++) {
        const tsr_xy a = old->points[pairs[i][0]], b = old->points[pairs[i][1]];
        support tried = {{a, b, point}, circumcenter(a, b, point), 0};
        for (size_t j = 0; j < 4; j++) {
            const double squared =
                tsr_squared_distance2(tried.center, j < 3 ? old->points[j] : point);
            tried.squared_radius = squared > tried.squared_radius ? squared : tried.squared_radius;
        }
        if (tried.squared_radius < best.squared_radius)
            best = tried;
    }
    return best;
}

static tsr_disc enclose(tsr_points points)
{
    const tsr_xy first = tsr_point_at(points, 0);
    support circle = {{first, first, first}, first, 0};
    for (int round = 0;; round++) {
        const tsr_xy furthest = tsr_point_at(points, tsr_furthest_point(points, circle.center));
        const double squared = tsr_squared_distance2(circle.center, furthest);
        if (squared <= circle.squared_radius * SLACK || round == MOST_ROUNDS)
            return (tsr_disc){circle.center.x, circle.center.y, sqrt(squared)};
        circle = add_point(&circle, furthest);
    }
}

tsr_status tsr_enclosing_circle(tsr_context *context, tsr_points points,
                                const tsr_enclose_params *params, tsr_disc *circle)
{
    tsr_enclose_params settings = TSR_ENCLOSE_DEFAULTS;
    TSR_TRY(tsr_begin_shape(context, points, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_pointer(&context->error, "circle", circle));
    *circle = points.count > 0 ? enclose(points) : (tsr_disc){0};
    return TSR_OK;
}
