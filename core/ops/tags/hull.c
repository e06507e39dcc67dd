#include "core/ops/tags/hull.h"

#include <float.h>
#include <string.h>

enum {
    MIN_AREA = 30
};

/* Adds a vertex to a chain that starts at `first`, and drops those that it makes concave. */
static tsr_hull_vertex *extend(const tsr_hull_vertex *first, tsr_hull_vertex *end, tsr_position at)
{
    while (end - first >= 2 &&
           tsr_cross2f(tsr_subtract2f(end[-1].at, end[-2].at), tsr_subtract2f(at, end[-1].at)) <= 0)
        end--;
    end->at = at;
    return end + 1;
}

/* Clockwise through the ends of the spans, which are moved apart a little so that none coincide. */
static int32_t find_hull(const tsr_outline *outline, tsr_hull_vertex *hull)
{
    const tsr_span *spans = outline->spans;
    const int32_t last = outline->height - 1;
    tsr_hull_vertex *end = hull;
    for (int32_t y = 0; y <= last; y++)
        if (y == 0 || y == last || 2 * spans[y].right > spans[y - 1].right + spans[y + 1].right)
            end = extend(hull, end, (tsr_position){(float)spans[y].right + 0.01f, (float)y});
    const tsr_hull_vertex *left = end;
    for (int32_t y = last; y >= 0; y--)
        if (y == 0 || y == last || 2 * spans[y].left < spans[y - 1].left + spans[y + 1].left)
            end = extend(left, end, (tsr_position){(float)spans[y].left - 0.01f, (float)y});
    return (int32_t)(end - hull);
}

static int32_t wrap(int32_t index, int32_t count)
{
    return index < 0 ? index + count : index >= count ? index - count : index;
}

/* The steps along the edge that starts at a vertex, the one before it and the one after. */
typedef struct edge {
    tsr_position in, along, out;
} edge;

TSR_INLINE edge edge_at(const tsr_hull_vertex *hull, int32_t count, int32_t index)
{
    const tsr_position from = hull[index].at, to = hull[wrap(index + 1, count)].at;
    return (edge){tsr_subtract2f(from, hull[wrap(index - 1, count)].at), tsr_subtract2f(to, from),
                  tsr_subtract2f(hull[wrap(index + 2, count)].at, to)};
}

TSR_INLINE float price(edge e)
{
    const float turn = tsr_cross2f(e.in, e.out);
    return turn > 0 ? 0.5f * tsr_cross2f(e.in, e.along) * tsr_cross2f(e.along, e.out) / turn
                    : FLT_MAX;
}

/* Drops the edges whose loss adds the least area, until four are left. That restores corners which
 * blur has rounded or the frame has cut off. False if it takes more than `allowance`. */
static bool reduce_to_four(tsr_hull_vertex *hull, int32_t count, float allowance)
{
    edge e = edge_at(hull, count, count - 1);
    for (int32_t i = 0; i < count; i++) {
        const tsr_position to = hull[wrap(i + 1, count)].at;
        e = (edge){e.along, e.out, tsr_subtract2f(hull[wrap(i + 2, count)].at, to)};
        hull[i].cost = price(e);
    }
    while (count > 4) {
        int32_t cheapest = 0;
        for (int32_t i = 1; i < count; i++)
            if (hull[i].cost < hull[cheapest].cost)
                cheapest = i;
        allowance -= hull[cheapest].cost;
        if (allowance < 0)
            return false;
        e = edge_at(hull, count, cheapest);
        const float steps = tsr_cross2f(e.along, e.out) / tsr_cross2f(e.in, e.out);
        hull[wrap(cheapest + 1, count)].at = tsr_add_scaled2f(hull[cheapest].at, steps, e.in);
        count--;
        memmove(&hull[cheapest], &hull[cheapest + 1], (size_t)(count - cheapest) * sizeof *hull);
        for (int32_t i = -1; i <= 0 && count > 4; i++) {
            const int32_t changed = wrap(cheapest + i, count);
            hull[changed].cost = price(edge_at(hull, count, changed));
        }
    }
    return true;
}

static float hull_area(const tsr_hull_vertex *hull, int32_t count)
{
    float twice = 0;
    for (int32_t i = 2; i < count; i++)
        twice += tsr_cross2f(tsr_subtract2f(hull[i - 1].at, hull[0].at),
                             tsr_subtract2f(hull[i].at, hull[0].at));
    return 0.5f * twice;
}

static bool grow(const tsr_hull_vertex hull[4], float growth, float top, tsr_quad *quad)
{
    tsr_position starts[4], sides[4];
    for (int32_t i = 0; i < 4; i++) {
        sides[i] = tsr_subtract2f(hull[(i + 1) & 3].at, hull[i].at);
        const float factor = growth / tsr_length2f(sides[i]);
        starts[i] = (tsr_position){hull[i].at.x + sides[i].y * factor,
                                   hull[i].at.y - sides[i].x * factor + top};
    }
    *quad = (tsr_quad){0};
    for (int32_t i = 0; i < 4; i++)
        if (!tsr_intersect(starts[(i + 3) & 3], sides[(i + 3) & 3], starts[i], sides[i],
                           &quad->corners[i]))
            return false;
    return true;
}

bool tsr_enclose_outline(const tsr_outline *outline, float growth, tsr_hull_vertex *room,
                         tsr_quad *quad)
{
    uint32_t spanned = 0;
    for (int32_t y = 0; y < outline->height; y++)
        spanned += (uint32_t)(outline->spans[y].right - outline->spans[y].left + 1);
    if (spanned < MIN_AREA)
        return false;
    const int32_t count = find_hull(outline, room);
    const float area = hull_area(room, count);
    /* The blob must nearly fill its hull, and the hull the quad; a circle would add 0.27. Blur
     * rounds corners off, so the sides move out by less than half a pixel. */
    return count >= 4 && 2 * area >= MIN_AREA && (float)spanned >= 0.75f * area &&
           reduce_to_four(room, count, 0.2f * area) &&
           grow(room, growth + 0.25f, (float)outline->top, quad);
}
