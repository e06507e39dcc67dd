#include "board/catalog/draw/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_draw_polyline(call->context, call->images[0], catalog_positions(call, 0),
                             CATALOG_INK, call->params[0]);
}

const catalog_operation catalog_draw_polyline = {
    .name = "draw_polyline",
    .summary = "Draws lines from point to point",
    .backends = CATALOG_HOST,
    .params = {&catalog_draw_params},
    .images = {{CATALOG_CANVAS}},
    .lists = {{CATALOG_POSITIONS("points", 7)}},
    .prepare = catalog_draw_zigzag,
    .run = run,
    .cases = {{"draw-polyline", "thickness=1.5 image=gray8", .title = "draw a polyline"}}};
