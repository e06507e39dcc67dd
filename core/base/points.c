#include "core/base/points.h"

#include "core/base/check.h"

#include <math.h>

tsr_points tsr_points_wrap(const void *first, size_t count, size_t stride,
                           tsr_coordinates coordinates)
{
    tsr_points points = {NULL, count, stride, coordinates};
    memcpy(&points.first, &first, sizeof first); /* drops the const */
    return points;
}

tsr_status tsr_check_points(tsr_error *error, const char *name, tsr_points points)
{
    if ((uint32_t)points.coordinates > TSR_COORDINATES_DOUBLE)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s has the unknown type of coordinates %d", name,
                        (int)points.coordinates);
    if (points.count == 0)
        return TSR_OK;
    TSR_TRY(tsr_check_pointer(error, name, points.first));
    const size_t pair_bytes =
        points.coordinates == TSR_COORDINATES_DOUBLE ? sizeof(tsr_xy) : sizeof(tsr_position);
    if (points.stride < pair_bytes)
        return TSR_FAIL(error, TSR_ERROR_INVALID,
                        "%s has a stride of %zu, but a point takes %zu bytes", name, points.stride,
                        pair_bytes);
    if (points.count > PTRDIFF_MAX / points.stride)
        return TSR_FAIL(error, TSR_ERROR_INVALID, "%s has more points than can be addressed", name);
    return TSR_OK;
}

tsr_status tsr_check_finite_points(tsr_error *error, const char *name, tsr_points points)
{
    TSR_TRY(tsr_check_points(error, name, points));
    for (size_t i = 0; i < points.count; i++) {
        const tsr_xy point = tsr_point_at(points, i);
        if (!isfinite(point.x) || !isfinite(point.y))
            return TSR_FAIL(error, TSR_ERROR_INVALID, "point %zu of %s is not finite", i, name);
    }
    return TSR_OK;
}

tsr_xy tsr_point_at(tsr_points points, size_t index)
{
    const char *place = (const char *)points.first + index * points.stride;
    if (points.coordinates == TSR_COORDINATES_FLOAT) {
        tsr_position stored;
        memcpy(&stored, place, sizeof stored);
        return (tsr_xy){(double)stored.x, (double)stored.y};
    }
    if (points.coordinates == TSR_COORDINATES_INT32) {
        tsr_point stored;
        memcpy(&stored, place, sizeof stored);
        return (tsr_xy){stored.x, stored.y};
    }
    tsr_xy stored;
    memcpy(&stored, place, sizeof stored);
    return stored;
}

void tsr_set_point(tsr_points points, size_t index, tsr_xy point)
{
    char *place = (char *)points.first + index * points.stride;
    if (points.coordinates == TSR_COORDINATES_DOUBLE)
        memcpy(place, &point, sizeof point);
    else
        memcpy(place, &(tsr_position){(float)point.x, (float)point.y}, sizeof(tsr_position));
}
