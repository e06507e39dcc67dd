#include "board/catalog/draw/shared.h"

static tsr_status run(catalog_call *call)
{
    const tsr_window box = {call->width / 5, -1, call->width / 2, call->height * 2 / 3};
    return tsr_draw_box(call->context, call->images[0], box, CATALOG_INK, call->params[0]);
}

const catalog_operation catalog_draw_box = {
    .name = "draw_box",
    .summary = "Draws a box",
    .backends = CATALOG_HOST,
    .params = {&catalog_draw_params},
    .images = {{CATALOG_CANVAS}},
    .run = run,
    .cases = {{"draw-box", "thickness=2 rim=1 image=nv12", .title = "draw a box on NV12"}}};
