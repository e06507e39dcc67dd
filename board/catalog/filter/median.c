#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_median_params, TSR_MEDIAN_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_median_params, side), CATALOG_ODD, 3, 5, "the square's side"},
               CATALOG_BORDER_FIELDS(tsr_median_params, TSR_BORDER_UNDEFINED, 65535)}};

static tsr_status run(catalog_call *call)
{
    return tsr_median(call->context, call->images[0], call->params[0], call->images[1]);
}

static tsr_window valid_region(const catalog_call *call)
{
    return tsr_median_valid_region(call->images[0], call->params[0]);
}

const catalog_operation catalog_median = {
    .name = "median",
    .summary = "The median of the square around each pixel",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS}},
               {"destination", .role = CATALOG_OUT}},
    .run = run,
    .valid_region = valid_region,
    .cases = {{"median-3", "", "median 3", .instructions = 1.8, .speed_up = 1},
              {"median-5", "side=5", "median 5", .instructions = 6.5, .speed_up = 1},
              {"median-3-rgb", "source=rgb", .speed_up = 1},
              {"median-3-gray16", "source=gray16", "median 3 gray16", .speed_up = 1},
              {"median-5-gray16", "side=5 source=gray16", .is_extra = true}}};
