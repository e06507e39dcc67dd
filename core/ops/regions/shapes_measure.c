/* Sums are relative to the first point, so that a small, distant shape loses no digits. */
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/regions/shapes_points.h"

#include <math.h>

/* A smaller area, as a share of the squared perimeter, may be the rounding of none. */
#define LEAST_AREA 1e-14

/* Loops that turn opposite ways may nearly cancel, as those of rounded points on a line do. What
 * is left of their moment then puts the centroid anywhere. */
static bool is_among(tsr_points points, tsr_xy place)
{
    bool left = false, right = false, above = false, below = false;
    for (size_t i = 0; i < points.count && !(left && right && above && below); i++) {
        const tsr_xy point = tsr_point_at(points, i);
        left |= point.x <= place.x;
        right |= point.x >= place.x;
        above |= point.y <= place.y;
        below |= point.y >= place.y;
    }
    return left && right && above && below;
}

static tsr_xy mean_from(tsr_xy origin, tsr_xy sum, double weight)
{
    return (tsr_xy){origin.x + sum.x / weight, origin.y + sum.y / weight};
}

static tsr_shape_measures measure(tsr_points points, bool closed)
{
    const tsr_xy origin = tsr_point_at(points, 0);
    tsr_xy last = {0, 0}, sum = {0, 0}, moment = {0, 0};
    double twice_area = 0, length = 0;
    for (size_t i = 1; i < points.count; i++) {
        const tsr_xy point = tsr_subtract2(tsr_point_at(points, i), origin);
        const double cross = tsr_cross2(last, point);
        twice_area += cross;
        length += tsr_distance2(last, point);
        moment.x += cross * (last.x + point.x);
        moment.y += cross * (last.y + point.y);
        sum = tsr_add2(sum, point);
        last = point;
    }
    if (closed)
        length += sqrt(tsr_dot2(last, last));
    const bool has_area = fabs(twice_area) > LEAST_AREA * length * length;
    const tsr_xy mean = mean_from(origin, sum, (double)points.count);
    const tsr_xy centroid = has_area ? mean_from(origin, moment, 3 * twice_area) : mean;
    const tsr_xy middle = is_among(points, centroid) ? centroid : mean;
    return (tsr_shape_measures){fabs(twice_area) / 2, twice_area / 2, length, middle.x, middle.y};
}

tsr_status tsr_measure_shape(tsr_context *context, tsr_points points,
                             const tsr_measure_shape_params *params, tsr_shape_measures *measures)
{
    tsr_measure_shape_params settings = TSR_MEASURE_SHAPE_DEFAULTS;
    TSR_TRY(tsr_begin_shape(context, points, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_int(&context->error, "closed", settings.closed, 0, 1));
    TSR_TRY(tsr_check_pointer(&context->error, "measures", measures));
    *measures = points.count > 0 ? measure(points, settings.closed) : (tsr_shape_measures){0};
    return TSR_OK;
}
