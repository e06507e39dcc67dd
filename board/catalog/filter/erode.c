#include "board/catalog/filter/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_morphology_params, name)
const catalog_params catalog_morphology_params = {
    CATALOG_STRUCT(tsr_morphology_params, TSR_MORPHOLOGY_DEFAULTS),
    .fields = {{FIELD(width), CATALOG_ODD, 1, TSR_MAX_MORPHOLOGY_SIDE, "the shape's width"},
               {FIELD(height), CATALOG_ODD, 1, TSR_MAX_MORPHOLOGY_SIDE, "the shape's height"},
               {FIELD(shape), CATALOG_INT, 0, TSR_SHAPE_ELLIPSE, "which neighbours count",
                CATALOG_CHOICES("rectangle", "cross", "ellipse")},
               CATALOG_BORDER_FIELDS(tsr_morphology_params, TSR_BORDER_UNDEFINED, 255)}};

static tsr_status run(catalog_call *call)
{
    return tsr_erode(call->context, call->images[0], call->params[0], call->images[1]);
}

tsr_window catalog_morphology_region(const catalog_call *call)
{
    return tsr_morphology_valid_region(call->images[0], call->params[0]);
}

const catalog_operation catalog_erode = {
    .name = "erode",
    .summary = "The least value under a shape around each pixel",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_morphology_params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}}, {"destination", .role = CATALOG_OUT}},
    .run = run,
    .valid_region = catalog_morphology_region,
    .cases = {{"erode-3", "", .title = "erode rectangle 3"},
              {"erode-15", .settings = "width=15 height=15"},
              {"erode-ellipse-15", .settings = "width=15 height=15 shape=ellipse"}}};
