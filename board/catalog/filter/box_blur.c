#include "board/catalog/filter/shared.h"

#define FIELD(name) CATALOG_FIELD(tsr_box_blur_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_box_blur_params, TSR_BOX_BLUR_DEFAULTS),
    .fields = {{FIELD(width), CATALOG_ODD, 1, TSR_MAX_BOX_SIDE, "the box's width"},
               {FIELD(height), CATALOG_ODD, 1, TSR_MAX_BOX_SIDE, "the box's height"},
               CATALOG_BLUR_FIELDS(tsr_box_blur_params)}};

static tsr_status run(catalog_call *call)
{
    return tsr_box_blur(call->context, call->images[0], call->params[0], call->images[1]);
}

static tsr_window valid_region(const catalog_call *call)
{
    return tsr_box_blur_valid_region(call->images[0], call->params[0]);
}

#define SQUARE(side) "border=replicate width=" #side " height=" #side

const catalog_operation catalog_box_blur = {
    .name = "box_blur",
    .summary = "The mean of the box around each pixel",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS}},
               {"destination", .role = CATALOG_OUT}},
    .run = run,
    .valid_region = valid_region,
    .cases = {{"box-3", SQUARE(3), "box 3", .instructions = 2.4, .speed_up = 1.5},
              {"box-5", SQUARE(5), .is_extra = true},
              {"box-7", SQUARE(7), .is_extra = true},
              {"box-9", SQUARE(9), .is_extra = true},
              {"box-31", SQUARE(31), "box 31", .instructions = 4.5, .speed_up = 1.5},
              {"box-31-rgb", SQUARE(31) " source=rgb", .instructions = 13},
              {"box-gray16-5", SQUARE(5) " source=gray16", .title = "box 5 gray16"},
              {"box-255", .settings = SQUARE(255)}}};
