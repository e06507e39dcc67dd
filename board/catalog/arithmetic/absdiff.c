#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_arithmetic_params, TSR_ARITHMETIC_DEFAULTS)};

static tsr_status run(catalog_call *call)
{
    return tsr_absdiff(call->context, call->images[0], call->images[1], call->params[0],
                       call->images[2]);
}

const catalog_operation catalog_absdiff = {
    .name = "absdiff",
    .summary = "The absolute difference of two images",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"a", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS}},
               {"b", .role = CATALOG_IN, .content = CATALOG_NEXT_FRAME},
               {"destination", .role = CATALOG_OUT}},
    .run = run,
    .cases = {{"absdiff-gray", "", "absolute difference", .instructions = 0.22, .speed_up = 1}}};
