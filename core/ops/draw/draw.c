#include <tarsier/draw.h>

#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/draw/tile.h"

#include <math.h>

typedef enum joints {
    DOTS,
    OPEN,
    CLOSED
} joints;

/* Each tracer reads its own part. */
typedef struct shape {
    tsr_draw_params style;
    tsr_points points;
    joints joints;
    bool has_gap;
    tsr_xy center;
    double radius;
    tsr_window box;
} shape;

static tsr_status read_style(tsr_context *context, const tsr_draw_params *params,
                             tsr_draw_params *style)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    *style = (tsr_draw_params)TSR_DRAW_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, style, sizeof *style));
    TSR_TRY(tsr_check_float(error, "thickness", style->thickness, 1, TSR_MAX_THICKNESS));
    TSR_TRY(tsr_check_float(error, "rim", style->rim, 0, TSR_MAX_RIM));
    return tsr_check_int(error, "filled", style->filled, 0, 1);
}

static void trace_path(tsr_tile *tile, const void *argument)
{
    const shape *path = argument;
    if (path->joints == CLOSED && path->style.filled && !path->has_gap)
        tsr_trace_inside(tile, path->points);
    tsr_xy from = tsr_point_at(path->points, path->joints == CLOSED ? path->points.count - 1 : 0);
    for (size_t i = 0; i < path->points.count; i++) {
        const tsr_xy to = tsr_point_at(path->points, i);
        if (tsr_is_drawable(to))
            tsr_trace_segment(tile, path->joints != DOTS && tsr_is_drawable(from) ? from : to, to);
        from = to;
    }
}

static void enclose(tsr_mark *mark, tsr_xy point)
{
    mark->least.x = point.x < mark->least.x ? point.x : mark->least.x;
    mark->least.y = point.y < mark->least.y ? point.y : mark->least.y;
    mark->most.x = point.x > mark->most.x ? point.x : mark->most.x;
    mark->most.y = point.y > mark->most.y ? point.y : mark->most.y;
}

static tsr_status draw_path(tsr_context *context, const tsr_image *image, tsr_points points,
                            tsr_color color, const tsr_draw_params *params, joints kind)
{
    shape path = {.points = points, .joints = kind};
    TSR_TRY(read_style(context, params, &path.style));
    TSR_TRY(tsr_check_points(&context->error, "points", points));
    tsr_mark mark = {trace_path, &path, {HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (size_t i = 0; i < points.count; i++) {
        const tsr_xy point = tsr_point_at(points, i);
        if (tsr_is_drawable(point))
            enclose(&mark, point);
        else
            path.has_gap = true;
    }
    return tsr_paint_mark(context, image, &mark, color, &path.style);
}

tsr_status tsr_draw_points(tsr_context *context, const tsr_image *image, tsr_points points,
                           tsr_color color, const tsr_draw_params *params)
{
    return draw_path(context, image, points, color, params, DOTS);
}

tsr_status tsr_draw_polyline(tsr_context *context, const tsr_image *image, tsr_points points,
                             tsr_color color, const tsr_draw_params *params)
{
    return draw_path(context, image, points, color, params, OPEN);
}

tsr_status tsr_draw_polygon(tsr_context *context, const tsr_image *image, tsr_points points,
                            tsr_color color, const tsr_draw_params *params)
{
    return draw_path(context, image, points, color, params, CLOSED);
}

tsr_status tsr_draw_line(tsr_context *context, const tsr_image *image, tsr_position from,
                         tsr_position to, tsr_color color, const tsr_draw_params *params)
{
    const tsr_xy ends[] = {{(double)from.x, (double)from.y}, {(double)to.x, (double)to.y}};
    const size_t count = tsr_is_drawable(ends[0]) && tsr_is_drawable(ends[1]) ? 2 : 0;
    return draw_path(context, image, TSR_POINTS(ends, count), color, params, OPEN);
}

static void trace_box(tsr_tile *tile, const void *argument)
{
    const shape *box = argument;
    tsr_trace_box(tile, box->box, box->style.filled);
}

tsr_status tsr_draw_box(tsr_context *context, const tsr_image *image, tsr_window box,
                        tsr_color color, const tsr_draw_params *params)
{
    shape outline = {.box = box};
    TSR_TRY(read_style(context, params, &outline.style));
    tsr_mark mark = {trace_box, &outline, {box.x0, box.y0}, {box.x1, box.y1}};
    if (tsr_window_is_empty(box))
        mark.most.y = -HUGE_VAL;
    return tsr_paint_mark(context, image, &mark, color, &outline.style);
}

static void trace_circle(tsr_tile *tile, const void *argument)
{
    const shape *circle = argument;
    tsr_trace_circle(tile, circle->center, circle->radius, circle->style.filled);
}

tsr_status tsr_draw_circle(tsr_context *context, const tsr_image *image, tsr_position center,
                           float radius, tsr_color color, const tsr_draw_params *params)
{
    const double x = (double)center.x, y = (double)center.y, r = (double)radius;
    shape circle = {.center = {x, y}, .radius = r};
    TSR_TRY(read_style(context, params, &circle.style));
    tsr_mark mark = {trace_circle, &circle, {x - r, y - r}, {x + r, y + r}};
    if (!(r >= 0) || !tsr_is_drawable(mark.most))
        mark.most.y = -HUGE_VAL;
    return tsr_paint_mark(context, image, &mark, color, &circle.style);
}
