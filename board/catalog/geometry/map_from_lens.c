#include "board/catalog/geometry/sampling.h"

static tsr_status run(catalog_call *call)
{
    const tsr_lens lens = catalog_lens(call, call->params[1]);
    const tsr_pinhole pinhole = catalog_pinhole(call, &lens);
    tsr_map *map = NULL;
    const tsr_status status =
        tsr_map_from_lens(call->context, &lens, &pinhole, call->params[0], &map);
    call->made = map;
    return status;
}

const catalog_operation catalog_map_from_lens = {
    .name = "map_from_lens",
    .summary = "A map that undoes a lens",
    .backends = CATALOG_HOST,
    .params = {&catalog_map_params, &catalog_lens_params},
    .object = &catalog_map,
    .run = run,
    .cases = {{"map-lens", "", .title = "map from a lens"}}};
