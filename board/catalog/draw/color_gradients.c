#include "board/catalog/draw/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_color_gradients(call->context, call->images[0], call->images[1], call->params[0],
                               call->images[2]);
}

const catalog_operation catalog_color_gradients = {
    .name = "color_gradients",
    .summary = "Shows gradients, with direction as hue",
    .backends = CATALOG_CPU,
    .params = {&catalog_color_field_params},
    .images = {{"dx", .role = CATALOG_IN, {TSR_S16, TSR_S32}, CATALOG_DX},
               {"dy", .role = CATALOG_IN, .content = CATALOG_DY},
               {"destination", .role = CATALOG_OUT, {CATALOG_RGB_FORMATS}}},
    .run = run,
    .cases = {{"color-gradients", "peak=400", .title = "gradients as colours"}}};
