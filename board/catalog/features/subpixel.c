#include "board/catalog/call.h"

#include <string.h>

#define FIELD(name) CATALOG_FIELD(tsr_subpixel_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_subpixel_params, TSR_SUBPIXEL_DEFAULTS),
    .fields = {{FIELD(window), CATALOG_ODD, 3, 63, "the side of the square around a corner"},
               {FIELD(iterations), CATALOG_INT, 1, 100, "the most steps"},
               {FIELD(epsilon), CATALOG_FLOAT, 0, 1, "a shorter step is the last"}}};

static const catalog_field corner[] = {
    CATALOG_PLACE_FIELDS(tsr_corner, CATALOG_FLOAT, TSR_MAX_SIDE), {0}};

static tsr_status prepare(catalog_call *call)
{
    return catalog_place_points(call->picture, call->width, call->height, call->lists[0].items,
                                sizeof(tsr_corner), call->lists[0].capacity);
}

/* The library works in place, so each run starts from a copy. */
static tsr_status run(catalog_call *call)
{
    const size_t count = call->lists[0].capacity;
    if (count > 0)
        memcpy(call->lists[1].items, call->lists[0].items, count * sizeof(tsr_corner));
    return tsr_subpixel(call->context, call->images[0], call->params[0], call->lists[1].items,
                        count);
}

const catalog_operation catalog_subpixel = {
    .name = "subpixel",
    .summary = "Moves corners to where their edges meet",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}},
    .lists = {{"starts", .role = CATALOG_IN, sizeof(tsr_corner), 300, corner},
              {"corners", .role = CATALOG_OUT, sizeof(tsr_corner)}},
    .prepare = prepare,
    .run = run,
    .cases = {{"subpixel", "", .title = "corners subpixel"}}};
