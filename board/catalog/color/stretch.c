#include "board/catalog/call.h"

/* Each end leaves room for the other. */
#define FIELD(name) CATALOG_FIELD(tsr_stretch_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_stretch_params, TSR_STRETCH_DEFAULTS),
    .fields = {{FIELD(low), CATALOG_DOUBLE, -CATALOG_NO_LIMIT, 1e38, "the value that becomes black",
                CATALOG_USUAL(-100, 30000)},
               {FIELD(high), CATALOG_DOUBLE, -1e38, CATALOG_NO_LIMIT,
                "the value that becomes white", CATALOG_USUAL(30000, 65535)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_stretch(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_stretch = {
    .name = "stretch",
    .summary = "Spreads a range of values over 8 bits",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY16, TSR_GRAY8, TSR_S16, TSR_S32, TSR_F32}},
               {"destination", .role = CATALOG_OUT, {TSR_GRAY8}}},
    .run = run,
    .cases = {{"stretch", "low=9000 high=50000", "stretch gray16", .speed_up = 1},
              {"stretch-f32", "low=-300 high=400 source=f32", .is_extra = true}}};
