#include "board/catalog/color/channels.h"

static void shape(catalog_call *call)
{
    catalog_shape_channel(call, &call->slots[1].view, &call->slots[0].view);
}

static tsr_status run(catalog_call *call)
{
    return tsr_insert_channel(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_insert_channel = {
    .name = "insert_channel",
    .summary = "Replaces one channel of a colour image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_channel_params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}},
               {"destination", .role = CATALOG_IN_OUT, {CATALOG_RGB_FORMATS, CATALOG_YUV_FORMATS}}},
    .shape = shape,
    .run = run,
    .cases = {{"insert-green", "channel=green", "insert a channel", .speed_up = 1},
              {"insert-alpha", "channel=alpha destination=rgba", .is_extra = true}}};
