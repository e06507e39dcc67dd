#include "board/catalog/draw/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_draw_params, name)
const catalog_params catalog_draw_params = {
    CATALOG_STRUCT(tsr_draw_params, TSR_DRAW_DEFAULTS),
    .fields = {{FIELD(thickness), CATALOG_FLOAT, 1, TSR_MAX_THICKNESS, "of a line or a point",
                CATALOG_USUAL(1, 9)},
               {FIELD(rim), CATALOG_FLOAT, 0, TSR_MAX_RIM, "the width of a dark edge",
                CATALOG_USUAL(0, 3)},
               {FIELD(filled), CATALOG_INT, 0, 1, "paints the inside too"}}};

static tsr_status run(catalog_call *call)
{
    const tsr_position from = {-3.5f, 2}, to = {(float)call->width - 2.25f, (float)call->height};
    return tsr_draw_line(call->context, call->images[0], from, to, CATALOG_INK, call->params[0]);
}

const catalog_operation catalog_draw_line = {
    .name = "draw_line",
    .summary = "Draws a line",
    .backends = CATALOG_HOST,
    .params = {&catalog_draw_params},
    .images = {{CATALOG_CANVAS}},
    .run = run,
    .cases = {{"draw-line", "thickness=2 rim=1", .title = "draw a line"}}};
