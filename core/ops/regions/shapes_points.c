#include "core/ops/regions/shapes_points.h"

#include "core/base/check.h"
#include "core/base/context.h"

#include <math.h>

tsr_status tsr_begin_shape(tsr_context *context, tsr_points points, const void *params,
                           void *settings, size_t size)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    TSR_TRY(tsr_read_params(error, params, settings, size));
    if (points.coordinates == TSR_COORDINATES_INT32)
        return tsr_check_points(error, "points", points);
    TSR_TRY(tsr_check_finite_points(error, "points", points));
    for (size_t i = 0; points.coordinates == TSR_COORDINATES_DOUBLE && i < points.count; i++) {
        const tsr_xy point = tsr_point_at(points, i);
        if (fabs(point.x) > TSR_MAX_SHAPE_COORDINATE || fabs(point.y) > TSR_MAX_SHAPE_COORDINATE)
            return TSR_FAIL(error, TSR_ERROR_INVALID, "point %zu of points lies beyond %g", i,
                            TSR_MAX_SHAPE_COORDINATE);
    }
    return TSR_OK;
}

tsr_status tsr_check_shape_result(tsr_error *error, const char *name, tsr_points result,
                                  tsr_points points, const tsr_count *count)
{
    TSR_TRY(tsr_check_points(error, name, result));
    if (result.coordinates == TSR_COORDINATES_INT32 && points.coordinates != TSR_COORDINATES_INT32)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s holds integers, but points does not", name);
    return tsr_check_pointer(error, "count", count);
}

void tsr_append_point(tsr_points result, tsr_count *count, tsr_xy point)
{
    if (count->stored == result.count)
        count->more = true;
    else if (result.coordinates != TSR_COORDINATES_INT32)
        tsr_set_point(result, count->stored++, point);
    else
        memcpy((char *)result.first + count->stored++ * result.stride,
               &(tsr_point){(int32_t)point.x, (int32_t)point.y}, sizeof(tsr_point));
}

size_t tsr_furthest_point(tsr_points points, tsr_xy place)
{
    size_t furthest = 0;
    double most = 0;
    for (size_t i = 0; i < points.count; i++) {
        const double distance = tsr_squared_distance2(place, tsr_point_at(points, i));
        if (distance > most) {
            most = distance;
            furthest = i;
        }
    }
    return furthest;
}
