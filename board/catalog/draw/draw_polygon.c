#include "board/catalog/draw/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_draw_polygon(call->context, call->images[0], catalog_positions(call, 0), CATALOG_INK,
                            call->params[0]);
}

const catalog_operation catalog_draw_polygon = {
    .name = "draw_polygon",
    .summary = "Draws a polygon",
    .backends = CATALOG_HOST,
    .params = {&catalog_draw_params},
    .images = {{CATALOG_CANVAS}},
    .lists = {{CATALOG_POSITIONS("points", 7)}},
    .prepare = catalog_draw_zigzag,
    .run = run,
    .cases = {{"draw-polygon", "filled=1 image=i420", .title = "fill a polygon on I420"}}};
