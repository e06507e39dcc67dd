/* Douglas-Peucker, from left to right with a stack of fixed size. On a spiral or a zigzag each
 * split can peel off a single point, which would take quadratic time; so from some depth on, a span
 * is split within its middle half. */
#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/regions/shapes_points.h"

#include <float.h>

enum {
    FREE_DEPTH = 128,
    MOST_DEPTH = FREE_DEPTH + 160 /* (4/3)^160 is more than any count */
};

/* Indices run on past the end of a closed path. */
typedef struct simplifier {
    tsr_points points, corners;
    tsr_count *count;
    double squared_tolerance;
    size_t kept; /* the last corner that was stored */
    size_t held; /* the one after it, which may still go; or `kept` */
    size_t end;  /* where a closed path is back at its first corner */
} simplifier;

typedef struct deviation {
    size_t index;
    double squared;
} deviation;

static tsr_xy point_at(const simplifier *job, size_t index)
{
    return tsr_point_at(job->points, index < job->points.count ? index : index - job->points.count);
}

/* Of the points more than `margin` places inside a span, the first that lies furthest from the
 * segment between its ends. */
static deviation find_deviation(const simplifier *job, size_t start, size_t end, size_t margin)
{
    const tsr_xy from = point_at(job, start), to = point_at(job, end);
    const tsr_xy chord = tsr_subtract2(to, from);
    const double length = tsr_dot2(chord, chord);
    deviation most = {start + margin + 1, 0};
    for (size_t i = start + margin + 1; i + margin < end; i++) {
        const tsr_xy point = point_at(job, i), offset = tsr_subtract2(point, from);
        const double along = tsr_dot2(chord, offset), across = tsr_cross2(chord, offset);
        const double squared = along <= 0        ? tsr_dot2(offset, offset)
                               : along >= length ? tsr_squared_distance2(to, point)
                                                 : across * across / length;
        if (squared > most.squared)
            most = (deviation){i, squared};
    }
    return most;
}

static void keep(simplifier *job, size_t index)
{
    if (index != job->end)
        tsr_append_point(job->corners, job->count, point_at(job, index));
    job->kept = index;
}

/* A side that is parallel to a chord gets split anywhere along it. Such a corner is dropped once
 * the next is known, but never two in a row, which keeps the work linear. */
static void add_corner(simplifier *job, size_t index)
{
    if (job->held != job->kept) {
        const bool is_needed =
            find_deviation(job, job->kept, index, 0).squared > job->squared_tolerance;
        keep(job, is_needed ? job->held : index);
    }
    job->held = index;
}

/* Adds the corners after `start`, up to `end`. */
static void split_span(simplifier *job, size_t start, size_t end)
{
    struct {
        size_t end, depth;
    } pending[MOST_DEPTH] = {{end, 0}};
    for (size_t count = 1; count > 0;) {
        end = pending[count - 1].end;
        deviation most = find_deviation(job, start, end, 0);
        if (most.squared <= job->squared_tolerance) {
            add_corner(job, end);
            start = end;
            count--;
            continue;
        }
        const size_t depth = ++pending[count - 1].depth;
        if (depth > FREE_DEPTH)
            most = find_deviation(job, start, end, (end - start) / 4);
        pending[count].end = most.index;
        pending[count++].depth = depth;
    }
}

static void simplify_open(simplifier *job)
{
    const size_t last = job->points.count - 1;
    keep(job, 0);
    if (last > 0)
        split_span(job, 0, last);
    if (job->kept != last)
        keep(job, last);
}

/* A point that lies furthest from another is a true corner, as the first need not be. */
static void simplify_closed(simplifier *job)
{
    const size_t one = tsr_furthest_point(job->points, point_at(job, 0));
    const size_t other = tsr_furthest_point(job->points, point_at(job, one));
    const size_t start = one < other ? one : other, middle = one < other ? other : one;
    const size_t end = start + job->points.count;
    keep(job, start);
    if (find_deviation(job, start, end, 0).squared <= job->squared_tolerance)
        return;
    job->held = start;
    job->end = end;
    split_span(job, start, middle);
    split_span(job, middle, end);
}

static bool lists_overlap(tsr_points a, tsr_points b)
{
    const uintptr_t first_a = (uintptr_t)a.first, first_b = (uintptr_t)b.first;
    return a.count > 0 && b.count > 0 && first_a <= first_b + (b.count - 1) * b.stride &&
           first_b <= first_a + (a.count - 1) * a.stride;
}

tsr_status tsr_simplify(tsr_context *context, tsr_points points, const tsr_simplify_params *params,
                        tsr_points corners, tsr_count *count)
{
    tsr_simplify_params settings = TSR_SIMPLIFY_DEFAULTS;
    TSR_TRY(tsr_begin_shape(context, points, params, &settings, sizeof settings));
    tsr_error *error = &context->error;
    TSR_TRY(tsr_check_float(error, "tolerance", settings.tolerance, 0, FLT_MAX));
    TSR_TRY(tsr_check_int(error, "closed", settings.closed, 0, 1));
    TSR_TRY(tsr_check_shape_result(error, "corners", corners, points, count));
    if (lists_overlap(points, corners))
        return TSR_FAIL(error, TSR_ERROR_INVALID, "corners overlaps points");

    const double tolerance = (double)settings.tolerance;
    simplifier job = {points, corners, count, .squared_tolerance = tolerance * tolerance,
                      .end = SIZE_MAX};
    *count = (tsr_count){0, false};
    if (points.count > 0)
        (settings.closed ? simplify_closed : simplify_open)(&job);
    return TSR_OK;
}
