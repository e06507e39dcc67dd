#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_polygon_mask_params, name), CATALOG_INT
static const catalog_params params = {
    CATALOG_STRUCT(tsr_polygon_mask_params, TSR_POLYGON_MASK_DEFAULTS),
    .fields = {{FIELD(inside), TSR_KEEP_PIXELS, 255, "the level inside; -1 keeps the pixels"},
               {FIELD(outside), TSR_KEEP_PIXELS, 255, "the level outside; -1 keeps the pixels"}}};

static const catalog_field vertex[] = {
    CATALOG_PLACE_FIELDS(tsr_point, CATALOG_INT, TSR_MAX_VERTEX_COORDINATE), {0}};

/* A road ahead. Further vertices zigzag, in and out of the image. */
static tsr_status prepare(catalog_call *call)
{
    const int32_t right = call->width - 1, bottom = call->height - 1;
    const tsr_point road[] = {
        {0, bottom}, {right * 2 / 5, bottom / 2}, {right * 3 / 5, bottom / 2}, {right, bottom}};
    tsr_point *vertices = call->lists[0].items;
    for (int32_t i = 0; (size_t)i < call->lists[0].capacity; i++)
        vertices[i] = i < 4 ? road[i] : (tsr_point){right + 9 - i * 29 % 116, i * 17 % 50 - 20};
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_polygon_mask(call->context, call->lists[0].items, call->lists[0].capacity,
                            call->params[0], call->images[0]);
}

const catalog_operation catalog_polygon_mask = {
    .name = "polygon_mask",
    .summary = "Fills an image inside and outside a polygon",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"destination", .role = CATALOG_OUT, {TSR_GRAY8}}},
    .lists = {{"vertices", .role = CATALOG_IN, sizeof(tsr_point), 4, vertex}},
    .prepare = prepare,
    .run = run,
    .cases = {{"polygon", .settings = ""},
              {"polygon-zigzag", "vertices=7", "polygon mask", .is_extra = true}}};
