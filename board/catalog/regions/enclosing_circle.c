#include "board/catalog/regions/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_enclosing_circle(call->context, catalog_positions(call, 0), call->params[0],
                                call->lists[1].items);
}

const catalog_operation catalog_enclosing_circle = {
    .name = "enclosing_circle",
    .summary = "The least circle around points",
    .backends = CATALOG_HOST,
    .params = {&catalog_enclose_params},
    .lists = {{CATALOG_OUTLINE}, {"circle", .role = CATALOG_OUT, sizeof(tsr_disc), 1}},
    .prepare = catalog_prepare_outline,
    .run = run,
    .cases = {{"enclosing-circle", "", .title = "enclosing circle"}}};
