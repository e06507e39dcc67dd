#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_threshold_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_threshold_params, TSR_THRESHOLD_DEFAULTS),
    .fields = {
        {FIELD(level), CATALOG_INT, 0, 65535, "the threshold", CATALOG_USUAL(0, 255)},
        {FIELD(invert), CATALOG_INT, 0, 1, "mark the pixels that are not above the threshold"}}};

static tsr_status run(catalog_call *call)
{
    return tsr_threshold(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_threshold = {
    .name = "threshold",
    .summary = "Marks the pixels above a level",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16}},
               {"destination", .role = CATALOG_OUT, {TSR_GRAY8}}},
    .run = run,
    .cases = {{"threshold-gray", "", "threshold", .instructions = 0.22, .speed_up = 1},
              {"threshold-gray16", "source=gray16 level=30000", .title = "threshold gray16"}}};
