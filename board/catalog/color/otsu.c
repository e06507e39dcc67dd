#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_otsu_params, TSR_OTSU_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_otsu_params, invert), CATALOG_INT, 0, 1,
                "mark the pixels that are not above the threshold"}}};

static tsr_status run(catalog_call *call)
{
    return tsr_otsu(call->context, call->images[0], call->params[0], call->images[1],
                    call->lists[0].items);
}

const catalog_operation catalog_otsu = {
    .name = "otsu",
    .summary = "Marks the pixels above the level that best parts the histogram",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16}},
               {"destination", .role = CATALOG_OUT, {TSR_GRAY8}},
               {CATALOG_MASK_OF(tsr_otsu_params)}},
    .lists = {{"level", .role = CATALOG_OUT, sizeof(int32_t), 1}},
    .run = run,
    .cases = {{"otsu-gray", "", "Otsu threshold", .instructions = 4.5, .speed_up = 1},
              {"otsu-gray16", "source=gray16", .is_extra = true}}};
