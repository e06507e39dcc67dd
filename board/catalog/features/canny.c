#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_canny_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_canny_params, TSR_CANNY_DEFAULTS),
    .fields = {{FIELD(low), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT, "an edge continues above this",
                CATALOG_USUAL(0, 1600)},
               {FIELD(high), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT, "an edge starts above this",
                CATALOG_USUAL(0, 1600)},
               {FIELD(magnitude), CATALOG_INT, 0, TSR_MAGNITUDE_L2, "the gradient's norm",
                CATALOG_CHOICES("l1", "l2")},
               CATALOG_BORDER_FIELDS(tsr_canny_params, TSR_BORDER_CONSTANT, 255)}};

static tsr_status run(catalog_call *call)
{
    return tsr_canny(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_canny = {
    .name = "canny",
    .summary = "Marks the thin edges of an image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}, {"edges", .role = CATALOG_OUT}},
    .run = run,
    .cases = {{"canny-l1", "", "canny l1", .instructions = 17, .speed_up = 2.5},
              {"canny-l2", "magnitude=l2", .title = "canny l2"},
              {"canny-few-starts", "high=900", "canny with few starts", .is_extra = true}}};
