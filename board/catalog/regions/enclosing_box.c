#include "board/catalog/regions/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_enclosing_box(call->context, catalog_positions(call, 0), call->params[0],
                             call->lists[1].items);
}

const catalog_operation catalog_enclosing_box = {
    .name = "enclosing_box",
    .summary = "The least rotated box around points",
    .backends = CATALOG_HOST,
    .params = {&catalog_enclose_params},
    .lists = {{CATALOG_OUTLINE}, {"box", .role = CATALOG_OUT, sizeof(tsr_rotated_box), 1}},
    .prepare = catalog_prepare_outline,
    .run = run,
    .cases = {{"enclosing-box", "", .title = "enclosing box"}}};
