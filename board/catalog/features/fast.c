#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_fast_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_fast_params, TSR_FAST_DEFAULTS),
    .fields = {{FIELD(threshold), CATALOG_INT, 0, 255, "all nine must differ by more than this"},
               {FIELD(min_distance), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT, "between corners",
                CATALOG_USUAL(0, 100)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_fast(call->context, call->images[0], call->params[0], CATALOG_LIST(call, 0));
}

/* As OpenCV does, though unlike OpenCV in the order of strength. */
static void list_all(catalog_call *call)
{
    call->lists[0].capacity = (size_t)call->width * (size_t)call->height / 4;
}

const catalog_operation catalog_fast = {
    .name = "fast",
    .summary = "FAST-9 corners",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}, {CATALOG_MASK_OF(tsr_fast_params)}},
    .lists = {{"corners", .role = CATALOG_FOUND, sizeof(tsr_corner), 1000}},
    .run = run,
    .cases = {{"fast", "", .instructions = 12, .adjust = list_all},
              {"fast-1000", "", "corners fast", .is_extra = true}}};
