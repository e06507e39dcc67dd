#include "board/catalog/filter/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_dilate(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_dilate = {
    .name = "dilate",
    .summary = "The greatest value under a shape around each pixel",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_morphology_params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}, {"destination", .role = CATALOG_OUT}},
    .run = run,
    .valid_region = catalog_morphology_region,
    .cases = {{"dilate-ellipse-9", "width=9 height=9 shape=ellipse", .title = "dilate ellipse 9"}}};
