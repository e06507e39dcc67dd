#include "board/catalog/filter/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_gaussian_blur_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_gaussian_blur_params, TSR_GAUSSIAN_BLUR_DEFAULTS),
    .fields = {{FIELD(side), CATALOG_ODD, 1, TSR_MAX_GAUSSIAN_SIDE,
                "the kernel's side; 0 takes it from sigma", CATALOG_OR(0)},
               {FIELD(sigma), CATALOG_FLOAT, 0, CATALOG_NO_LIMIT,
                "in pixels; 0 takes it from the side", CATALOG_USUAL(0, 10.5)},
               CATALOG_BLUR_FIELDS(tsr_gaussian_blur_params)}};

static tsr_status run(catalog_call *call)
{
    return tsr_gaussian_blur(call->context, call->images[0], call->params[0], call->images[1]);
}

static tsr_window valid_region(const catalog_call *call)
{
    return tsr_gaussian_blur_valid_region(call->images[0], call->params[0]);
}

#define SIDE(side) "border=replicate side=" #side

const catalog_operation catalog_gaussian_blur = {
    .name = "gaussian_blur",
    .summary = "A blur with Gaussian weights",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS}},
               {"destination", .role = CATALOG_OUT}},
    .run = run,
    .valid_region = valid_region,
    .cases = {{"gaussian-3", SIDE(3), "gaussian 3", .instructions = 1.8, .speed_up = 1.3},
              {"gaussian-5", SIDE(5), .instructions = 3.0, .speed_up = 1.3},
              {"gaussian-5-rgb", SIDE(5) " source=rgb", .title = "gaussian 5 rgb"},
              {"gaussian-7", SIDE(7), "gaussian 7", .instructions = 5.4, .speed_up = 2},
              {"gaussian-9", SIDE(9), .is_extra = true},
              {"gaussian-15", SIDE(15), "gaussian 15", .instructions = 8.0, .speed_up = 2},
              {"gaussian-gray16-5", SIDE(5) " source=gray16", .title = "gaussian 5 gray16"},
              {"gaussian-gray16-15", .settings = SIDE(15) " source=gray16"},
              {"gaussian-63", .settings = SIDE(63)}}};
