#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_sobel_params, TSR_SOBEL_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_sobel_params, gradient), CATALOG_ODD, 3, 7, "the kernel's side"},
               CATALOG_BORDER_FIELDS(tsr_sobel_params, TSR_BORDER_UNDEFINED, 255)}};

static void shape(catalog_call *call)
{
    const tsr_sobel_params *given = call->params[0];
    call->slots[1].view.format = given->gradient == 7 ? TSR_S32 : TSR_S16;
    call->slots[2].view.format = call->slots[1].view.format;
}

static tsr_status run(catalog_call *call)
{
    return tsr_sobel(call->context, call->images[0], call->params[0], call->images[1],
                     call->images[2]);
}

static tsr_window valid_region(const catalog_call *call)
{
    return tsr_sobel_valid_region(call->images[0], call->params[0]);
}

const catalog_operation catalog_sobel = {
    .name = "sobel",
    .summary = "Both derivatives of a grey image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}},
               {"dx", .role = CATALOG_OUT, {TSR_S16, TSR_S32}},
               {"dy", .role = CATALOG_OUT, {TSR_S16, TSR_S32}}},
    .shape = shape,
    .run = run,
    .valid_region = valid_region,
    .cases = {{"sobel-3", "border=replicate", "sobel 3", .instructions = 2.5, .speed_up = 1.1},
              {"sobel-5", "gradient=5 border=replicate", .title = "sobel 5"},
              {"sobel-7", "gradient=7 border=replicate", .title = "sobel 7"}}};
