#include "board/catalog/draw/shared.h"

static tsr_status run(catalog_call *call)
{
    const tsr_position center = {(float)call->width / 3, (float)call->height / 7};
    return tsr_draw_circle(call->context, call->images[0], center, (float)call->height / 5,
                           CATALOG_INK, call->params[0]);
}

const catalog_operation catalog_draw_circle = {
    .name = "draw_circle",
    .summary = "Draws a circle",
    .backends = CATALOG_HOST,
    .params = {&catalog_draw_params},
    .images = {{CATALOG_CANVAS}},
    .run = run,
    .cases = {{"draw-circle", "thickness=2 image=yuyv", .title = "draw a circle on YUYV"}}};
