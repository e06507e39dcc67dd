#include "board/common/marks.h"
#include "board/common/checks.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_LABEL = 256,
    MOST_STOPS = 8,
    MOST_RANKS = 10
};

float mark_scale(const tsr_image *canvas)
{
    return fmaxf(1, sqrtf((float)canvas->width * (float)canvas->height) / 700);
}

static tsr_draw_params stroke(const tsr_image *canvas, float thickness)
{
    return (tsr_draw_params){sizeof(tsr_draw_params), thickness * mark_scale(canvas), 0.9f, false};
}

static uint32_t hex_of(tsr_color color)
{
    return (uint32_t)(color.red << 16 | color.green << 8 | color.blue);
}

uint32_t palette_color(uint64_t index)
{
    return hex_of(tsr_palette_color(index));
}

uint32_t ramp_color(const uint32_t *stops, size_t count, float position)
{
    tsr_color colors[MOST_STOPS];
    tsr_color_map_params map = {sizeof map, .stops = colors};
    for (size_t i = 0; i < count && i < MOST_STOPS; i++)
        colors[map.stop_count++] = tsr_color_hex(stops[i]);
    return hex_of(
        tsr_color_map_at((uint8_t)lrintf(fminf(fmaxf(position, 0), 1) * UINT8_MAX), &map));
}

void draw_circle(const tsr_image *canvas, float x, float y, float radius, uint32_t color)
{
    const tsr_draw_params style = stroke(canvas, 1.6f);
    check(painter(), tsr_draw_circle(painter(), canvas, (tsr_position){x, y}, radius,
                                     tsr_color_hex(color), &style));
}

void draw_ring(const tsr_image *canvas, float x, float y, float radius, uint32_t color)
{
    draw_circle(canvas, x, y, radius * mark_scale(canvas), color);
}

void draw_dot(const tsr_image *canvas, float x, float y, uint32_t color)
{
    const tsr_draw_params style = stroke(canvas, 5);
    const tsr_position place = {x, y};
    check(painter(),
          tsr_draw_points(painter(), canvas, TSR_POINTS(&place, 1), tsr_color_hex(color), &style));
}

void draw_line(const tsr_image *canvas, float x0, float y0, float x1, float y1, uint32_t color)
{
    const tsr_draw_params style = stroke(canvas, 2);
    check(painter(), tsr_draw_line(painter(), canvas, (tsr_position){x0, y0},
                                   (tsr_position){x1, y1}, tsr_color_hex(color), &style));
}

/* The outline straddles the box's edge, so that a small thing inside stays in view. */
void draw_box(const tsr_image *canvas, tsr_window box, uint32_t color)
{
    const int32_t half = (int32_t)lrintf(mark_scale(canvas));
    tsr_draw_params style = stroke(canvas, 2);
    style.thickness = (float)(2 * half);
    const tsr_window outer = {box.x0 - half, box.y0 - half, box.x1 + half, box.y1 + half};
    check(painter(), tsr_draw_box(painter(), canvas, outer, tsr_color_hex(color), &style));
}

void draw_path(const tsr_image *canvas, tsr_points points, uint32_t color)
{
    const tsr_draw_params style = stroke(canvas, 1.6f);
    check(painter(), tsr_draw_polyline(painter(), canvas, points, tsr_color_hex(color), &style));
}

void draw_outline(const tsr_image *canvas, tsr_points points, uint32_t color)
{
    const tsr_draw_params style = stroke(canvas, 1.6f);
    check(painter(), tsr_draw_polygon(painter(), canvas, points, tsr_color_hex(color), &style));
}

/* Where something of `length` starts, if it should at `wish` but must fit in `room`. */
static int32_t fitted(float wish, int32_t length, int32_t room)
{
    return (int32_t)lrintf(fmaxf(fminf(wish, (float)(room - length)), 0));
}

static tsr_text_params label_font(const tsr_image *canvas)
{
    tsr_text_params font = TSR_TEXT_DEFAULTS;
    font.height = rintf(11 * mark_scale(canvas));
    return font;
}

/* Around the text; below it, the descenders' room serves. */
static int32_t label_margin(const tsr_image *canvas)
{
    return (int32_t)label_font(canvas).height / 4 + 1;
}

static tsr_window plate_of(const tsr_image *canvas, float x, float y, const char *text)
{
    const tsr_text_params font = label_font(canvas);
    int32_t width = 0, height = 0;
    check(painter(), tsr_measure_text(painter(), text, &font, &width, &height));
    width += 2 * label_margin(canvas);
    height += label_margin(canvas);
    const int32_t left = fitted(x, width, canvas->width);
    const int32_t top = fitted(y - (float)height, height, canvas->height);
    return (tsr_window){left, top, left + width, top + height};
}

static void paint_label(const tsr_image *canvas, tsr_window plate, uint32_t color, const char *text)
{
    const tsr_text_params font = label_font(canvas);
    const int32_t margin = label_margin(canvas);
    tsr_draw_params style = stroke(canvas, 1);
    style.filled = true;
    check(painter(), tsr_draw_box(painter(), canvas, plate, tsr_color_hex(color), &style));
    const tsr_position corner = {(float)(plate.x0 + margin), (float)(plate.y0 + margin)};
    check(painter(), tsr_draw_text(painter(), canvas, text, corner, tsr_color_hex(0), &font));
}

void draw_label(const tsr_image *canvas, float x, float y, uint32_t color, const char *format, ...)
{
    char text[MOST_LABEL];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    paint_label(canvas, plate_of(canvas, x, y, text), color, text);
}

static bool is_free(const label_layout *layout, tsr_window plate)
{
    for (const tsr_window *taken = layout->plates; taken < layout->plates + layout->count; taken++)
        if (plate.x0 < taken->x1 && taken->x0 < plate.x1 && plate.y0 < taken->y1 &&
            taken->y0 < plate.y1)
            return false;
    return true;
}

void draw_number(const tsr_image *canvas, label_layout *layout, float x, float y, uint32_t color,
                 uint64_t number)
{
    char text[MOST_LABEL];
    (void)snprintf(text, sizeof text, "%" PRIu64, number);
    const tsr_window wish = plate_of(canvas, x, y, text);
    for (int32_t i = 0; i < 4 && layout->count < MOST_NUMBERS; i++) {
        const int32_t left = i % 2 ? tsr_window_width(wish) + 1 : 0;
        const int32_t down = i / 2 ? tsr_window_height(wish) + 1 : 0;
        const tsr_window plate =
            plate_of(canvas, (float)(wish.x0 - left), (float)(wish.y1 + down), text);
        if (!is_free(layout, plate))
            continue;
        layout->plates[layout->count++] = plate;
        paint_label(canvas, plate, color, text);
        return;
    }
}

bool has_room_for_labels(const tsr_image *canvas)
{
    return canvas->width >= 160 && canvas->height >= 120;
}

void draw_rank(const tsr_image *canvas, label_layout *layout, float x, float y, size_t index)
{
    if (index < MOST_RANKS && has_room_for_labels(canvas))
        draw_number(canvas, layout, x, y, COLOR_WHITE, index + 1);
}
