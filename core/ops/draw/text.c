/* Lays out text and strokes its glyphs. */
#include <tarsier/draw.h>

#include "core/base/check.h"
#include "core/base/context.h"
#include "core/ops/draw/font.h"
#include "core/ops/draw/tile.h"

#include <math.h>

enum {
    CURVE_STEPS = 6,
    GLYPH_GAP = 2, /* in the font's units, between the edges of the strokes */
    LINE_GAP = 2
};

typedef struct layout {
    const char *text;
    tsr_draw_params style;
    double unit;      /* pixels in a step of the font's grid */
    double line_step; /* whole pixels */
    tsr_xy origin;    /* of the first glyph's grid */
    tsr_xy size;
} layout;

static double glyph_width(const layout *text, const char *glyph)
{
    int32_t columns = 0;
    for (; *glyph; glyph++)
        if (*glyph >= '0' && *glyph <= '9')
            columns = tsr_max(columns, *glyph - '0');
    return columns * text->unit + (double)text->style.thickness;
}

/* Whole pixels, so that a letter looks the same wherever it stands. */
static double glyph_step(const layout *text, double width)
{
    return floor(width + GLYPH_GAP * text->unit + 0.75);
}

static tsr_xy between(tsr_xy a, tsr_xy b, double share)
{
    return (tsr_xy){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static void trace_curve(tsr_tile *tile, tsr_xy from, tsr_xy control, tsr_xy to)
{
    tsr_xy last = from;
    for (int32_t step = 1; step <= CURVE_STEPS; step++) {
        const double share = (double)step / CURVE_STEPS;
        const tsr_xy next =
            between(between(from, control, share), between(control, to, share), share);
        tsr_trace_segment(tile, last, next);
        last = next;
    }
}

static bool is_control(const char *code)
{
    return code[1] < 'a';
}

static tsr_xy point_of(const char *code, tsr_xy origin, double unit)
{
    const int32_t row = code[1] - (is_control(code) ? 'A' : 'a');
    return (tsr_xy){origin.x + (code[0] - '0') * unit, origin.y + row * unit};
}

/* Gives what follows the stroke. */
static const char *trace_stroke(tsr_tile *tile, const char *code, tsr_xy origin, double unit)
{
    tsr_xy pen = point_of(code, origin, unit);
    for (code += 2; *code > ' '; code += 2) {
        const tsr_xy point = point_of(code, origin, unit);
        tsr_xy end = point;
        if (is_control(code)) {
            end = point_of(code + 2, origin, unit);
            if (is_control(code + 2))
                end = between(point, end, 0.5);
            trace_curve(tile, pen, point, end);
        } else {
            tsr_trace_segment(tile, pen, end);
        }
        pen = end;
    }
    return *code ? code + 1 : code;
}

static void trace_text(tsr_tile *tile, const void *argument)
{
    const layout *text = argument;
    const double reach = tile->reach;
    tsr_xy pen = text->origin;
    for (const char *rest = text->text; *rest && pen.y - reach < tile->window.y1;) {
        if (pen.x - reach >= tile->window.x1 || pen.y + text->line_step + reach < tile->window.y0)
            rest += strcspn(rest, "\n");
        if (*rest == '\n') {
            pen = (tsr_xy){text->origin.x, pen.y + text->line_step};
            rest++;
        } else if (*rest) {
            const char *glyph = tsr_next_glyph(&rest);
            const double width = glyph_width(text, glyph);
            while (*glyph && pen.x + width + reach > tile->window.x0)
                glyph = trace_stroke(tile, glyph, pen, text->unit);
            pen.x += glyph_step(text, width);
        }
    }
}

static tsr_xy measure(const layout *text)
{
    tsr_xy size = {0, ceil(TSR_FONT_BOTTOM * text->unit + (double)text->style.thickness)};
    double x = 0;
    for (const char *rest = text->text; *rest;) {
        if (*rest == '\n') {
            size.y += text->line_step;
            x = 0;
            rest++;
        } else {
            const double width = glyph_width(text, tsr_next_glyph(&rest));
            size.x = x + width > size.x ? ceil(x + width) : size.x;
            x += glyph_step(text, width);
        }
    }
    return size;
}

static tsr_status lay_out(tsr_context *context, const char *string, const tsr_text_params *params,
                          layout *text)
{
    if (!context)
        return TSR_NO_CONTEXT;
    tsr_error *error = &context->error;
    tsr_text_params font = TSR_TEXT_DEFAULTS;
    TSR_TRY(tsr_read_params(error, params, &font, sizeof font));
    TSR_TRY(tsr_check_float(error, "height", font.height, 4, TSR_MAX_TEXT_HEIGHT));
    TSR_TRY(tsr_check_float(error, "weight", font.weight, 0, 0.25f));
    TSR_TRY(tsr_check_float(error, "rim", font.rim, 0, TSR_MAX_RIM));
    TSR_TRY(tsr_check_pointer(error, "text", string));
    const float thickness = font.height * font.weight > 1 ? font.height * font.weight : 1;
    *text = (layout){.text = string,
                     .style = {sizeof text->style, thickness, font.rim, false},
                     .unit = (double)(font.height - thickness) / TSR_FONT_BASELINE};
    text->line_step = ceil((TSR_FONT_BOTTOM + LINE_GAP) * text->unit + (double)thickness);
    text->size = measure(text);
    return TSR_OK;
}

tsr_status tsr_draw_text(tsr_context *context, const tsr_image *image, const char *text,
                         tsr_position corner, tsr_color color, const tsr_text_params *params)
{
    layout lines;
    TSR_TRY(lay_out(context, text, params, &lines));
    const double inset = (double)lines.style.thickness / 2 - 0.5;
    lines.origin = (tsr_xy){(double)corner.x + inset, (double)corner.y + inset};
    const tsr_mark mark = {trace_text,
                           &lines,
                           lines.origin,
                           {lines.origin.x + lines.size.x, lines.origin.y + lines.size.y}};
    return tsr_paint_mark(context, image, &mark, color, &lines.style);
}

tsr_status tsr_measure_text(tsr_context *context, const char *text, const tsr_text_params *params,
                            int32_t *width, int32_t *height)
{
    layout lines;
    TSR_TRY(lay_out(context, text, params, &lines));
    TSR_TRY(tsr_check_pointer(&context->error, "width", width));
    TSR_TRY(tsr_check_pointer(&context->error, "height", height));
    if (lines.size.x > INT32_MAX || lines.size.y > INT32_MAX)
        return TSR_FAIL(&context->error, TSR_ERROR_INVALID, "text is too large to be measured");
    *width = (int32_t)lines.size.x;
    *height = (int32_t)lines.size.y;
    return TSR_OK;
}
