#include "board/catalog/call.h"

#define FIELD(name) CATALOG_FIELD(tsr_in_range_params, name)
static const catalog_params params = {
    CATALOG_STRUCT(tsr_in_range_params, TSR_IN_RANGE_DEFAULTS),
    .fields = {
        {FIELD(channels), CATALOG_INT, 0, TSR_CHANNELS_HSV, "what the bounds apply to",
         CATALOG_CHOICES("gray", "rgb", "yuv", "hsv")},
        {FIELD(low[0]), CATALOG_INT, 0, 65535, "the least grey, R, Y or hue", CATALOG_USUAL(0, 179),
         CATALOG_OR(TSR_BOUND_DEFAULT)},
        {FIELD(low[1]), CATALOG_INT, 0, 255, "the least G, U or saturation", CATALOG_USUAL(0, 140)},
        {FIELD(low[2]), CATALOG_INT, 0, 255, "the least B, V or value", CATALOG_USUAL(0, 140)},
        {FIELD(high[0]), CATALOG_INT, 0, 65535, "the greatest grey, R, Y or hue",
         CATALOG_USUAL(0, 255), CATALOG_OR(TSR_BOUND_DEFAULT)},
        {FIELD(high[1]), CATALOG_INT, 0, 255, "the greatest of the second",
         CATALOG_USUAL(120, 255)},
        {FIELD(high[2]), CATALOG_INT, 0, 255, "the greatest of the third",
         CATALOG_USUAL(120, 255)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_in_range(call->context, call->images[0], call->params[0], call->images[1]);
}

#define BOUNDS "low[0]=40 low[1]=30 low[2]=20 high[0]=150 high[1]=200 high[2]=230 "

const catalog_operation catalog_in_range = {
    .name = "in_range",
    .summary = "Marks the pixels whose channels all lie between two bounds",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source",
                .role = CATALOG_IN,
                {CATALOG_RGB_FORMATS, TSR_GRAY8, TSR_GRAY16, CATALOG_YUV_FORMATS}},
               {"destination", .role = CATALOG_OUT, {TSR_GRAY8}},
               {CATALOG_MASK_OF(tsr_in_range_params)}},
    .run = run,
    .cases = {{"range-gray", .settings = BOUNDS "source=gray8", .instructions = 0.3},
              {"range-gray16", "low[0]=20000 high[0]=45000 source=gray16", .title = "range gray16"},
              {"range-rgb", BOUNDS "channels=rgb", .title = "range rgb"},
              {"range-hsv", BOUNDS "channels=hsv", .title = "range hsv"},
              {"range-nv12-gray", BOUNDS "source=nv12", "range nv12 as gray", .is_extra = true},
              {"range-nv12-yuv", BOUNDS "source=nv12 channels=yuv", .title = "range nv12 as yuv"},
              {"range-nv12-hsv", .settings = BOUNDS "source=nv12 channels=hsv"}}};
