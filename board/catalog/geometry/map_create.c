#include "board/catalog/geometry/sampling.h"

#include <math.h>

static void destroy(void *map)
{
    tsr_map_destroy(map);
}

/* Of a grid of its places, which are whole in 1/32 pixel. */
static uint64_t digest(const void *map)
{
    const tsr_window window = tsr_map_window(map);
    uint64_t sum = 0;
    for (int32_t y = 0; y < window.y1; y += 1 + window.y1 / 32) {
        for (int32_t x = 0; x < window.x1; x += 1 + window.x1 / 32) {
            const tsr_position place = tsr_map_at(map, x, y);
            sum *= 31;
            if (!isnan(place.x))
                sum += (uint64_t)(32 * place.x + 33) << 32 | (uint64_t)(32 * place.y + 33);
        }
    }
    return sum;
}

const catalog_object catalog_map = {"map", destroy, digest};

const catalog_params catalog_map_params = {CATALOG_STRUCT(tsr_map_params, TSR_MAP_DEFAULTS),
                                           .fields = {CATALOG_INTERPOLATION_FIELD(tsr_map_params)}};

static tsr_status run(catalog_call *call)
{
    tsr_map *map = NULL;
    const tsr_status status = tsr_map_create(call->context, call->images[0], call->images[1],
                                             call->width, call->height, call->params[0], &map);
    call->made = map;
    return status;
}

const catalog_operation catalog_map_create = {
    .name = "map_create",
    .summary = "A map from the place of each pixel",
    .backends = CATALOG_HOST,
    .params = {&catalog_map_params},
    .images = {{"x", .role = CATALOG_IN, {TSR_F32}},
               {"y", .role = CATALOG_IN, {TSR_F32}, CATALOG_NEXT_FRAME}},
    .object = &catalog_map,
    .run = run,
    .cases = {{"map-coordinates", "", .title = "map from coordinates"}}};
