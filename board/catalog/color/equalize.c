#include "board/catalog/call.h"

static tsr_status run(catalog_call *call)
{
    return tsr_equalize(call->context, call->images[0], call->images[1]);
}

const catalog_operation catalog_equalize = {
    .name = "equalize",
    .summary = "Spreads the grey levels over the whole range",
    .backends = CATALOG_CPU_OPENCL,
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}, {"destination", .role = CATALOG_OUT}},
    .run = run,
    .cases = {{"equalize-plain", "", .title = "equalize"}}};
