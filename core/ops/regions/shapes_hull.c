/* Andrew's monotone chain. A contour's length depends on the pixels, and scratch must not, so the
 * points join the hull so far in batches. */
#include "core/ops/regions/shapes_hull.h"

#include "core/base/check.h"
#include "core/base/context.h"

enum {
    USUAL_ROOM = TSR_USUAL_HULL_CORNERS + 2048
};

static bool comes_before(tsr_xy a, tsr_xy b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* A merge sort between two arrays. Gives the one that holds the result. */
static tsr_xy *sort_points(tsr_xy *from, tsr_xy *to, size_t count)
{
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t out = 0; out < count;) {
            const size_t middle = count - out > run ? out + run : count;
            const size_t end = count - middle > run ? middle + run : count;
            for (size_t a = out, b = middle; out < end; out++)
                to[out] = a == middle || (b < end && comes_before(from[b], from[a])) ? from[b++]
                                                                                     : from[a++];
        }
        tsr_xy *merged = to;
        to = from;
        from = merged;
    }
    return from;
}

/* What rounding takes from a * b, by Dekker's splitting. */
static double product_error(double a, double b)
{
    const double splitter = 0x1p27 + 1;
    const double a_high = a * splitter - (a * splitter - a), a_low = a - a_high;
    const double b_high = b * splitter - (b * splitter - b), b_low = b - b_high;
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
}

/* Exact for all 32-bit integers: rounding can make two products equal, but cannot swap them. */
static bool turns_clockwise(tsr_xy a, tsr_xy b, tsr_xy c)
{
    const tsr_xy u = tsr_subtract2(b, a), v = tsr_subtract2(c, a);
    if (u.x * v.y != u.y * v.x)
        return u.x * v.y > u.y * v.x;
    return product_error(u.x, v.y) > product_error(u.y, v.x);
}

/* Adds a point to the chain that starts at index `first`. */
static void extend_chain(tsr_hull *hull, size_t first, tsr_xy point)
{
    while (hull->count >= first + 2 &&
           !turns_clockwise(hull->corners[hull->count - 2], hull->corners[hull->count - 1], point))
        hull->count--;
    hull->corners[hull->count++] = point;
}

/* Each array has room for twice the points: with rounding, a point could be on both chains. */
static tsr_hull hull_of(tsr_xy *points, tsr_xy *spare, size_t count)
{
    const tsr_xy *sorted = sort_points(points, spare, count);
    tsr_hull hull = {sorted == points ? spare : points, 0};
    for (size_t i = 0; i < count; i++)
        extend_chain(&hull, 0, sorted[i]);
    const size_t rightmost = hull.count - 1;
    for (size_t i = count - 1; i-- > 0;)
        extend_chain(&hull, rightmost, sorted[i]);
    hull.count = comes_before(sorted[0], sorted[count - 1]) ? hull.count - 1 : 1;
    return hull;
}

static void take_arrays(tsr_arena *arena, size_t room, tsr_xy *arrays[2])
{
    for (size_t i = 0; i < 2; i++)
        arrays[i] = tsr_take(arena, 2 * (uint64_t)room, sizeof(tsr_xy));
}

/* Sets `is_done` unless the hull outgrows the usual room. */
static tsr_status find_in_room(tsr_context *context, tsr_points points, size_t room, tsr_hull *hull,
                               bool *is_done)
{
    tsr_xy *arrays[2];
    tsr_arena shared = {0};
    take_arrays(&shared, room, arrays);
    TSR_TRY(tsr_reserve_shared(context, &shared));
    take_arrays(&shared, room, arrays);
    *hull = (tsr_hull){arrays[0], 0};
    size_t next = 0;
    while (next < points.count && hull->count <= TSR_USUAL_HULL_CORNERS) {
        while (next < points.count && hull->count < room)
            hull->corners[hull->count++] = tsr_point_at(points, next++);
        *hull = hull_of(hull->corners, arrays[hull->corners == arrays[0]], hull->count);
    }
    *is_done = next == points.count;
    return TSR_OK;
}

tsr_status tsr_find_hull(tsr_context *context, tsr_points points, tsr_hull *hull)
{
    bool is_done = false;
    TSR_TRY(find_in_room(context, points, USUAL_ROOM, hull, &is_done));
    return is_done ? TSR_OK : find_in_room(context, points, points.count, hull, &is_done);
}

tsr_status tsr_convex_hull(tsr_context *context, tsr_points points,
                           const tsr_enclose_params *params, tsr_points hull, tsr_count *count)
{
    tsr_enclose_params settings = TSR_ENCLOSE_DEFAULTS;
    TSR_TRY(tsr_begin_shape(context, points, params, &settings, sizeof settings));
    TSR_TRY(tsr_check_shape_result(&context->error, "hull", hull, points, count));
    tsr_hull found;
    TSR_TRY(tsr_find_hull(context, points, &found));
    *count = (tsr_count){0, false};
    for (size_t i = 0; i < found.count; i++)
        tsr_append_point(hull, count, found.corners[i]);
    return TSR_OK;
}
