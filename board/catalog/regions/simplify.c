#include "board/catalog/regions/shared.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_simplify_params, TSR_SIMPLIFY_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_simplify_params, tolerance), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT,
                "the furthest that a point may lie from the result", CATALOG_USUAL(0, 20)},
               {CATALOG_CLOSED_FIELD(tsr_simplify_params)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_simplify(call->context, catalog_positions(call, 0), call->params[0],
                        catalog_positions(call, 1), &call->lists[1].count);
}

const catalog_operation catalog_simplify = {
    .name = "simplify",
    .summary = "The corners of a path, by Douglas-Peucker",
    .backends = CATALOG_HOST,
    .params = {&params},
    .lists = {{CATALOG_OUTLINE}, {"corners", .role = CATALOG_FOUND, sizeof(tsr_position)}},
    .prepare = catalog_prepare_outline,
    .run = run,
    .cases = {{"simplify", "", .title = "Douglas-Peucker"}}};
