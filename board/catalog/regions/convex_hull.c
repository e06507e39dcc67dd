#include "board/catalog/regions/shared.h"

const catalog_params catalog_enclose_params = {
    CATALOG_STRUCT(tsr_enclose_params, TSR_ENCLOSE_DEFAULTS)};

static tsr_status run(catalog_call *call)
{
    return tsr_convex_hull(call->context, catalog_positions(call, 0), call->params[0],
                           catalog_positions(call, 1), &call->lists[1].count);
}

const catalog_operation catalog_convex_hull = {
    .name = "convex_hull",
    .summary = "The convex hull of points",
    .backends = CATALOG_HOST,
    .params = {&catalog_enclose_params},
    .lists = {{CATALOG_OUTLINE}, {"hull", .role = CATALOG_FOUND, sizeof(tsr_position)}},
    .prepare = catalog_prepare_outline,
    .run = run,
    .cases = {{"convex-hull", "", .title = "convex hull"}}};
