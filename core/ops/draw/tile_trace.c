/* Shapes as depths in a tile. Each visits only the pixels near it, row by row. */
#include "core/base/common.h"
#include "core/base/portable_math.h"
#include "core/ops/draw/tile.h"

#include <math.h>

typedef struct span {
    int32_t start, end;
} span;

/* The first whole number from `value` on, within low and high. */
static int32_t ceiling_within(double value, int32_t low, int32_t high)
{
    if (!(value > low))
        return low;
    if (value >= high)
        return high;
    const int32_t whole = (int32_t)value;
    return whole + (whole < value);
}

static span rows_between(const tsr_tile *tile, double top, double bottom)
{
    return (span){ceiling_within(top, tile->window.y0, tile->window.y1),
                  ceiling_within(bottom, tile->window.y0, tile->window.y1)};
}

static span columns_between(const tsr_tile *tile, double left, double right)
{
    return (span){ceiling_within(left, tile->window.x0, tile->window.x1),
                  ceiling_within(right, tile->window.x0, tile->window.x1)};
}

static void touch(tsr_tile *tile, int32_t y, span columns)
{
    if (columns.start >= columns.end)
        return;
    const int32_t row = y - tile->window.y0;
    tile->starts[row] = (int16_t)tsr_min(tile->starts[row], columns.start - tile->window.x0);
    tile->ends[row] = (int16_t)tsr_max(tile->ends[row], columns.end - tile->window.x0);
}

static uint16_t *depth_at(tsr_tile *tile, int32_t x, int32_t y)
{
    return &tile->depths[y - tile->window.y0][x - tile->window.x0];
}

/* `distance` is from the middle of a stroke. */
static void deepen(tsr_tile *tile, int32_t x, int32_t y, double distance)
{
    const double depth = (tile->reach - distance) * TSR_COVERED + 0.5;
    uint16_t *cell = depth_at(tile, x, y);
    if (depth > *cell)
        *cell = (uint16_t)(depth < tile->solid ? depth : tile->solid);
}

static double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

/* The line is held by its distance from the origin, which stays precise when the ends are far. */
void tsr_trace_segment(tsr_tile *tile, tsr_xy from, tsr_xy to)
{
    const double reach = tile->reach;
    const span rows =
        rows_between(tile, tsr_fmin(from.y, to.y) - reach, tsr_fmax(from.y, to.y) + reach);
    const span bounds =
        columns_between(tile, tsr_fmin(from.x, to.x) - reach, tsr_fmax(from.x, to.x) + reach);
    if (rows.start >= rows.end || bounds.start >= bounds.end)
        return;
    const double length = length_of(to.x - from.x, to.y - from.y);
    const bool is_dot = length < 1e-3;
    const tsr_xy unit =
        is_dot ? (tsr_xy){0, 0} : (tsr_xy){(to.x - from.x) / length, (to.y - from.y) / length};
    const double offset = is_dot ? 0 : (from.x * to.y - from.y * to.x) / length;
    for (int32_t y = rows.start; y < rows.end; y++) {
        const double crossing = offset + y * unit.x;
        span columns = bounds;
        if (fabs(unit.y) > 1e-9) {
            const double a = (crossing - reach) / unit.y, b = (crossing + reach) / unit.y;
            columns.start = ceiling_within(tsr_fmin(a, b), bounds.start, bounds.end);
            columns.end = ceiling_within(tsr_fmax(a, b), bounds.start, bounds.end);
        }
        touch(tile, y, columns);
        for (int32_t x = columns.start; x < columns.end; x++) {
            if ((x - from.x) * unit.x + (y - from.y) * unit.y <= 0)
                deepen(tile, x, y, length_of(x - from.x, y - from.y));
            else if ((x - to.x) * unit.x + (y - to.y) * unit.y >= 0)
                deepen(tile, x, y, length_of(x - to.x, y - to.y));
            else
                deepen(tile, x, y, fabs(x * unit.y - crossing));
        }
    }
}

static double half_chord(double radius, double height)
{
    return radius > fabs(height) ? sqrt(radius * radius - height * height) : 0;
}

/* A row of an outline has a part on either side of its hollow. */
static void split_row(tsr_tile *tile, int32_t y, span outer, span hollow, span parts[2])
{
    const int32_t start = tsr_clamp(hollow.start, outer.start, outer.end);
    parts[0] = (span){outer.start, start};
    parts[1] = (span){tsr_max(hollow.end, start), outer.end};
    touch(tile, y, parts[0]);
    touch(tile, y, parts[1]);
}

void tsr_trace_circle(tsr_tile *tile, tsr_xy center, double radius, bool is_filled)
{
    const double outer = radius + tile->reach, inner = is_filled ? 0 : radius - tile->reach;
    const span rows = rows_between(tile, center.y - outer, center.y + outer);
    for (int32_t y = rows.start; y < rows.end; y++) {
        const double far = half_chord(outer, y - center.y), near = half_chord(inner, y - center.y);
        span parts[2];
        split_row(tile, y, columns_between(tile, center.x - far, center.x + far),
                  columns_between(tile, center.x - near, center.x + near), parts);
        for (size_t i = 0; i < 2; i++) {
            for (int32_t x = parts[i].start; x < parts[i].end; x++) {
                const double beyond = length_of(x - center.x, y - center.y) - radius;
                deepen(tile, x, y, is_filled ? beyond : fabs(beyond));
            }
        }
    }
}

void tsr_trace_box(tsr_tile *tile, tsr_window box, bool is_filled)
{
    const double inset = tile->radius - 0.5, reach = tile->reach;
    const double left = box.x0 + inset, right = box.x1 - 1.0 - inset;
    const double top = box.y0 + inset, bottom = box.y1 - 1.0 - inset;
    const span rows = rows_between(tile, top - reach, bottom + reach);
    const span outer = columns_between(tile, left - reach, right + reach);
    const span hollow = columns_between(tile, left + reach, right - reach);
    for (int32_t y = rows.start; y < rows.end; y++) {
        const double beyond_rows = tsr_fmax(top - y, y - bottom);
        span parts[2];
        split_row(tile, y, outer, !is_filled && beyond_rows < -reach ? hollow : (span){0}, parts);
        for (size_t i = 0; i < 2; i++) {
            for (int32_t x = parts[i].start; x < parts[i].end; x++) {
                const double beyond = tsr_fmax(tsr_fmax(left - x, x - right), beyond_rows);
                deepen(tile, x, y, is_filled ? beyond : fabs(beyond));
            }
        }
    }
}

/* Each edge flips the first pixel to its right, and a running XOR then gives the inside. */
void tsr_trace_inside(tsr_tile *tile, tsr_points polygon)
{
    const span columns = {tile->window.x0, tile->window.x1};
    tsr_xy from = tsr_point_at(polygon, polygon.count - 1);
    for (size_t i = 0; i < polygon.count; i++) {
        const tsr_xy to = tsr_point_at(polygon, i);
        const span rows = rows_between(tile, tsr_fmin(from.y, to.y), tsr_fmax(from.y, to.y));
        const double cross = from.x * to.y - from.y * to.x;
        for (int32_t y = rows.start; y < rows.end; y++) {
            const double crossing = (cross + y * (to.x - from.x)) / (to.y - from.y);
            const int32_t x = ceiling_within(crossing, columns.start, columns.end);
            if (x < columns.end)
                *depth_at(tile, x, y) ^= (uint16_t)tile->solid;
        }
        from = to;
    }
    for (int32_t y = tile->window.y0; y < tile->window.y1; y++) {
        uint16_t *row = depth_at(tile, columns.start, y);
        for (int32_t x = 1; x < columns.end - columns.start; x++)
            row[x] ^= row[x - 1];
        touch(tile, y, columns);
    }
}
