#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_color_map_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_color_map_params, TSR_COLOR_MAP_DEFAULTS),
    .fields = {{FIELD(map), CATALOG_INT, 0, TSR_COLOR_MAP_PALETTE, "a built-in map",
                CATALOG_CHOICES("heat", "ocean", "gray", "rainbow", "signed", "palette")},
               {FIELD(stop_count), CATALOG_INT, 2, TSR_MAX_COLOR_STOPS,
                "of a map of your own; 0 for none", CATALOG_OR(0)}}};

static void shape(catalog_call *call)
{
    call->lists[0].capacity = TSR_MAX_COLOR_STOPS;
}

static tsr_status prepare(catalog_call *call)
{
    tsr_color *stops = call->lists[0].items;
    for (size_t i = 0; stops && i < call->lists[0].capacity; i++)
        stops[i] = tsr_palette_color(i);
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_color_map(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_color_map = {
    .name = "color_map",
    .summary = "Gives each grey level a colour",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}},
               {"destination", .role = CATALOG_OUT, {CATALOG_RGB_FORMATS}}},
    .lists = {{FIELD(stops), CATALOG_IN, sizeof(tsr_color), TSR_MAX_COLOR_STOPS}},
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .cases = {{"color-map", "", .title = "colour map"}}};
