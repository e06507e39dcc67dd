/* Rotating calipers: the least box lies along a side of the hull, and the corners that touch its
 * other three sides only move forwards as that side does. */
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/base/portable_math.h"
#include "core/ops/regions/shapes_hull.h"

#include <math.h>

/* A box as extents along a side of the hull and across it, in units of the side's squared length.
 * Nothing is divided until the end, so whole coordinates give exact results. */
typedef struct calipers {
    tsr_xy origin, side;
    double back, front, depth;
} calipers;

/* Indices run on past the end. */
static tsr_xy corner_at(const tsr_hull *hull, size_t index)
{
    return hull->corners[index % hull->count];
}

/* Moves on from `index` while the hull leads in `direction`, but not beyond `last`. */
static size_t advance(const tsr_hull *hull, size_t index, size_t last, tsr_xy direction)
{
    while (index < last &&
           tsr_dot2(tsr_subtract2(corner_at(hull, index + 1), corner_at(hull, index)), direction) >=
               0)
        index++;
    return index;
}

/* A side without a length gives an area that is no number, so a single point stays as it is. */
static calipers least_calipers(const tsr_hull *hull)
{
    calipers best = {hull->count > 0 ? hull->corners[0] : (tsr_xy){0, 0}, .side = {1, 0}};
    double least_area = HUGE_VAL;
    size_t front = 0, top = 0, back = 0;
    for (size_t i = 0; i < hull->count; i++) {
        const size_t last = i + hull->count;
        const tsr_xy origin = hull->corners[i];
        const tsr_xy side = tsr_subtract2(corner_at(hull, i + 1), origin);
        const tsr_xy inwards = {-side.y, side.x};
        front = advance(hull, front > i ? front : i, last, side);
        top = advance(hull, top > front ? top : front, last - 1, inwards);
        back = advance(hull, back > top ? back : top, last, (tsr_xy){-side.x, -side.y});
        const calipers tried = {
            origin, side, tsr_dot2(tsr_subtract2(corner_at(hull, back), origin), side),
            tsr_dot2(tsr_subtract2(corner_at(hull, front), origin), side),
            fabs(tsr_dot2(tsr_subtract2(corner_at(hull, top), origin), inwards))};
        const double area = (tried.front - tried.back) * tried.depth / tsr_dot2(side, side);
        if (area < least_area) {
            least_area = area;
            best = tried;
        }
    }
    return best;
}

static tsr_box_corner place_in(const calipers *box, double along, double across)
{
    const tsr_xy side = box->side;
    const double unit = tsr_dot2(side, side);
    return (tsr_box_corner){box->origin.x + (side.x * along - side.y * across) / unit,
                            box->origin.y + (side.y * along + side.x * across) / unit};
}

static tsr_rotated_box describe(const calipers *box)
{
    const double along[4] = {box->back, box->front, box->front, box->back};
    const double across[4] = {0, 0, box->depth, box->depth};
    const double span = box->front - box->back;
    const double unit = sqrt(tsr_dot2(box->side, box->side));
    /* The width is the long side that leads to the right, or else down; of a square, the side that
     * is nearest to the x axis. */
    size_t first = 0;
    tsr_xy way = box->side;
    const bool is_square = span == box->depth;
    while (is_square ? way.x <= -way.y || way.x < way.y
                     : first % 2 != (span < box->depth) || way.x < 0 || (way.x == 0 && way.y < 0)) {
        way = (tsr_xy){0 - way.y, way.x};
        first++;
    }
    const tsr_box_corner center = place_in(box, (box->back + box->front) / 2, box->depth / 2);
    tsr_rotated_box result = {center.x, center.y, (first % 2 ? box->depth : span) / unit,
                              (first % 2 ? span : box->depth) / unit,
                              .degrees = tsr_atan2(way.y, way.x) / TSR_PI * 180};
    for (size_t i = 0; i < 4; i++)
        result.corners[i] = place_in(box, along[(first + i) % 4], across[(first + i) % 4]);
    return result;
}

tsr_status tsr_enclosing_box(tsr_context *context, tsr_points points,
                             const tsr_enclose_params *params, tsr_rotated_box *box)
{
    tsr_enclose_params settings = TSR_ENCLOSE_DEFAULTS;
    TSR_TRY(tsr_begin_shape(context, points, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_pointer(&context->error, "box", box));
    tsr_hull hull;
    TSR_TRY(tsr_find_hull(context, points, &hull));
    const calipers least = least_calipers(&hull);
    *box = describe(&least);
    return TSR_OK;
}
