#include "board/catalog/color/channels.h"

const catalog_params catalog_channel_params = {
    CATALOG_STRUCT(tsr_channel_params, TSR_CHANNEL_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_channel_params, channel), CATALOG_INT, 0, TSR_CHANNEL_ALPHA,
                "of YUV, the first three are Y, U and V",
                CATALOG_CHOICES("red", "green", "blue", "alpha")}}};

void catalog_shape_channel(const catalog_call *call, const tsr_image *color, tsr_image *gray)
{
    const tsr_channel_params *chosen = call->params[0];
    const bool is_chroma = tsr_format_is_yuv(color->format) && chosen->channel != TSR_CHANNEL_Y;
    const bool has_half_height = is_chroma && tsr_format_planes(color->format) > 1;
    gray->width = is_chroma ? (call->width + 1) / 2 : call->width;
    gray->height = has_half_height ? (call->height + 1) / 2 : call->height;
}

static void shape(catalog_call *call)
{
    catalog_shape_channel(call, &call->slots[0].view, &call->slots[1].view);
}

static tsr_status run(catalog_call *call)
{
    return tsr_extract_channel(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_extract_channel = {
    .name = "extract_channel",
    .summary = "One channel of a colour image",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_channel_params},
    .images = {{"source", .role = CATALOG_IN, {CATALOG_RGB_FORMATS, CATALOG_YUV_FORMATS}},
               {"destination", .role = CATALOG_OUT, {TSR_GRAY8}}},
    .shape = shape,
    .run = run,
    .cases = {{"extract-green", "channel=green", "extract a channel", .speed_up = 1},
              {"extract-alpha", "channel=alpha source=rgba", .is_extra = true}}};
