#include "board/catalog/geometry/shared.h"

const catalog_params catalog_pyramid_params = {
    CATALOG_STRUCT(tsr_pyramid_params, TSR_PYRAMID_DEFAULTS),
    .fields = {CATALOG_BORDER_FIELDS(tsr_pyramid_params, TSR_BORDER_CONSTANT, 255)}};

static void shape(catalog_call *call)
{
    call->slots[1].view.width = (call->width + 1) / 2;
    call->slots[1].view.height = (call->height + 1) / 2;
}

static tsr_status run(catalog_call *call)
{
    return tsr_pyramid_down(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_pyramid_down = {
    .name = "pyramid_down",
    .summary = "One level of a Gaussian pyramid, at half the size",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_pyramid_params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}, {"destination", .role = CATALOG_OUT}},
    .shape = shape,
    .run = run,
    .cases = {{"pyramid", "border=replicate", "pyramid level", .instructions = 1.5}}};
