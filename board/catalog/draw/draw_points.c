#include "board/catalog/draw/shared.h"

const catalog_field catalog_draw_position[] = {
    CATALOG_PLACE_FIELDS(tsr_position, CATALOG_FLOAT, CATALOG_NO_LIMIT), {0}};

tsr_status catalog_draw_zigzag(catalog_call *call)
{
    tsr_position *points = call->lists[0].items;
    for (size_t i = 0; i < call->lists[0].capacity; i++)
        points[i] = (tsr_position){(float)call->width * (float)(i * 29 % 47) / 128 - 2,
                                   (float)call->height * (float)(i * 17 % 43) / 128 - 1};
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_draw_points(call->context, call->images[0], catalog_positions(call, 0), CATALOG_INK,
                           call->params[0]);
}

const catalog_operation catalog_draw_points = {
    .name = "draw_points",
    .summary = "Draws a dot at each point",
    .backends = CATALOG_HOST,
    .params = {&catalog_draw_params},
    .images = {{CATALOG_CANVAS}},
    .lists = {{CATALOG_POSITIONS("points", 40)}},
    .prepare = catalog_draw_zigzag,
    .run = run,
    .cases = {{"draw-points", "thickness=5 rim=1 image=bgra", .title = "draw points"}}};
