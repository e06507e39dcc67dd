#include "board/catalog/arithmetic/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_blend_params, name), CATALOG_FLOAT
#define HEAVIEST ((double)TSR_MAX_BLEND_WEIGHT)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_blend_params, TSR_BLEND_DEFAULTS),
    .fields = {
        {FIELD(weight_a), -HEAVIEST, HEAVIEST, "the weight of the first image",
         CATALOG_USUAL(0, 1)},
        {FIELD(weight_b), -HEAVIEST, HEAVIEST, "the weight of the second", CATALOG_USUAL(0, 1)},
        {FIELD(offset), -65535, 65535, "what is added", CATALOG_USUAL(-255, 255)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_blend(call->context, call->images[0], call->images[1], call->params[0],
                     call->images[2]);
}

#define WEIGHTS "weight_a=0.7 weight_b=0.3"

const catalog_operation catalog_blend = {
    .name = "blend",
    .summary = "The weighted sum of two images",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = CATALOG_TWO_OPERANDS,
    .run = run,
    .cases = {{"blend-gray", WEIGHTS, "blend", .speed_up = 1},
              {"blend-gray16", WEIGHTS " a=gray16", "blend gray16", .is_extra = true}}};
