#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_adaptive_threshold_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_adaptive_threshold_params, TSR_ADAPTIVE_THRESHOLD_DEFAULTS),
    .fields = {
        {FIELD(side), CATALOG_ODD, 3, TSR_MAX_BOX_SIDE, "the side of the box"},
        {FIELD(offset), CATALOG_INT, -65535, 65535, "how far the threshold is below the mean",
         CATALOG_USUAL(-20, 20)},
        {FIELD(invert), CATALOG_INT, 0, 1, "mark the pixels that are not above the threshold"}}};

static tsr_status run(catalog_call *call)
{
    return tsr_adaptive_threshold(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_adaptive_threshold = {
    .name = "adaptive_threshold",
    .summary = "Marks the pixels above the mean of the box around them",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16}},
               {"destination", .role = CATALOG_OUT, {TSR_GRAY8}}},
    .run = run,
    .cases = {{"adaptive-31", "", "adaptive threshold 31", .instructions = 4.8, .speed_up = 1},
              {"adaptive-31-gray16", "source=gray16", .title = "adaptive 31 gray16"}}};
