#include "board/catalog/call.h"

/* Formats without colours can only be copied. */
static void shape(catalog_call *call)
{
    const tsr_format format = call->slots[0].view.format;
    if (format == TSR_GRAY16 || format == TSR_S16 || format == TSR_S32 || format == TSR_F32)
        call->slots[1].view.format = format;
}

static tsr_status run(catalog_call *call)
{
    return tsr_convert(call->context, call->images[0], call->images[1]);
}

const catalog_operation catalog_convert = {
    .name = "convert",
    .summary = "The same picture in another pixel format",
    .backends = CATALOG_CPU_OPENCL,
    .images = {{"source",
                .role = CATALOG_IN,
                {CATALOG_RGB_FORMATS, TSR_GRAY8, CATALOG_YUV_FORMATS, TSR_GRAY16, TSR_S16, TSR_S32,
                 TSR_F32}},
               {"destination",
                .role = CATALOG_OUT,
                {TSR_GRAY8, CATALOG_RGB_FORMATS, TSR_NV12, TSR_NV21, TSR_I420}}},
    .shape = shape,
    .run = run,
    .cases = {{"convert-rgb-gray", "", "rgb to gray", .instructions = 0.8},
              {"convert-rgb-bgra", .settings = "destination=bgra"},
              {"convert-rgb-i420", "destination=i420", .speed_up = 1},
              {"convert-yuyv-nv12", .settings = "source=yuyv destination=nv12"},
              {"convert-nv12-gray", .settings = "source=nv12"},
              {"convert-nv12-rgb", "source=nv12 destination=rgb", .title = "nv12 to rgb"},
              {"convert-yuyv-rgb", .settings = "source=yuyv destination=rgb"}}};
