#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_clahe_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_clahe_params, TSR_CLAHE_DEFAULTS),
    .fields = {{FIELD(clip_limit), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT,
                "the most for one level, in means; 0 for no limit", CATALOG_USUAL(0, 300)},
               {FIELD(grid_columns), CATALOG_INT, 1, TSR_MAX_CLAHE_TILES, "tiles across",
                CATALOG_USUAL(1, 32)},
               {FIELD(grid_rows), CATALOG_INT, 1, TSR_MAX_CLAHE_TILES, "tiles down",
                CATALOG_USUAL(1, 32)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_clahe(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_clahe = {
    .name = "clahe",
    .summary = "Equalises each tile with a clipped histogram",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}, {"destination", .role = CATALOG_OUT}},
    .run = run,
    .cases = {{"equalize-clahe", "", .title = "clahe", .instructions = 13}}};
