/* Every mark is a stroke along the points at one distance from a segment: a ring's segment is a
 * point, and a line's distance is 0. */
#include "board/cli/draw.h"

#include <math.h>
#include <tarsier/iterator.h>

typedef struct stroke {
    float x, y, dx, dy; /* the segment */
    float radius;
    float half_width;
    uint32_t color;
} stroke;

static const float rim_width = 0.9f;
static const float rim_opacity = 0.6f;

static float clamp(float value, float least, float most)
{
    if (value > most)
        return most;
    return value > least ? value : least;
}

static float mark_scale(const tsr_image *canvas)
{
    return fmaxf(1, sqrtf((float)canvas->width * (float)canvas->height) / 700);
}

static void paint_pixel(uint8_t *pixel, const stroke *mark, float x, float y)
{
    float length_squared = mark->dx * mark->dx + mark->dy * mark->dy;
    float along =
        length_squared > 0 ? clamp((x * mark->dx + y * mark->dy) / length_squared, 0, 1) : 0;
    x -= along * mark->dx;
    y -= along * mark->dy;
    float inside = mark->half_width + 0.5f - fabsf(sqrtf(x * x + y * y) - mark->radius);
    float ink = clamp(inside, 0, 1);
    float ground = (1 - ink) * (1 - rim_opacity * clamp(inside + rim_width, 0, 1));
    for (int c = 0; c < 3; c++) {
        float channel = (float)(mark->color >> (16 - 8 * c) & 0xff);
        pixel[c] = (uint8_t)(ground * (float)pixel[c] + ink * channel + 0.5f);
    }
}

static void paint(const tsr_image *canvas, stroke mark)
{
    mark.radius *= mark_scale(canvas);
    mark.half_width *= mark_scale(canvas);
    float reach = mark.radius + mark.half_width + rim_width + 1;
    float width = (float)canvas->width;
    float height = (float)canvas->height;
    int32_t bottom = (int32_t)clamp(mark.y + fmaxf(mark.dy, 0) + reach + 1, 0, height);
    for (int32_t y = (int32_t)clamp(mark.y + fminf(mark.dy, 0) - reach, 0, height); y < bottom;
         y++) {
        /* Only the part of the segment that is within reach of this row matters. */
        float below = (float)y - mark.y;
        float from = mark.dy != 0 ? clamp((below - reach) / mark.dy, 0, 1) * mark.dx : 0;
        float to = mark.dy != 0 ? clamp((below + reach) / mark.dy, 0, 1) * mark.dx : mark.dx;
        int32_t right = (int32_t)clamp(mark.x + fmaxf(from, to) + reach + 1, 0, width);
        uint8_t *row = tsr_row(tsr_iterate(canvas), y);
        for (int32_t x = (int32_t)clamp(mark.x + fminf(from, to) - reach, 0, width); x < right; x++)
            paint_pixel(row + 3 * x, &mark, (float)x - mark.x, below);
    }
}

void draw_ring(const tsr_image *canvas, float x, float y, float radius, uint32_t color)
{
    paint(canvas, (stroke){x, y, 0, 0, radius, 0.7f, color});
}

void draw_dot(const tsr_image *canvas, float x, float y, uint32_t color)
{
    paint(canvas, (stroke){x, y, 0, 0, 0, 2.5f, color});
}

void draw_line(const tsr_image *canvas, float x0, float y0, float x1, float y1, uint32_t color)
{
    paint(canvas, (stroke){x0, y0, x1 - x0, y1 - y0, 0, 1, color});
}

void draw_box(const tsr_image *canvas, tsr_window box, uint32_t color)
{
    float left = (float)box.x0 - 0.5f;
    float top = (float)box.y0 - 0.5f;
    float right = (float)box.x1 - 0.5f;
    float bottom = (float)box.y1 - 0.5f;
    draw_line(canvas, left, top, right, top, color);
    draw_line(canvas, left, bottom, right, bottom, color);
    draw_line(canvas, left, top, left, bottom, color);
    draw_line(canvas, right, top, right, bottom, color);
}
