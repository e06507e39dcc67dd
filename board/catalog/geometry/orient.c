#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_orient_params, TSR_ORIENT_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_orient_params, orientation), CATALOG_INT, 0, TSR_TRANSVERSE,
                "the turn, clockwise, or the mirror image",
                CATALOG_CHOICES("upright", "flip-h", "flip-v", "rotate-180", "transpose",
                                "rotate-90", "rotate-270", "transverse")}}};

static void shape(catalog_call *call)
{
    const tsr_orient_params *chosen = call->params[0];
    const bool transposes = chosen->orientation & TSR_TRANSPOSE;
    call->slots[1].view.width = transposes ? call->height : call->width;
    call->slots[1].view.height = transposes ? call->width : call->height;
}

static tsr_status run(catalog_call *call)
{
    return tsr_orient(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_orient = {
    .name = "orient",
    .summary = "Turns an image by quarters, or mirrors it",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params},
    .images = {{"source",
                .role = CATALOG_IN,
                {TSR_GRAY8, TSR_GRAY16, TSR_S16, TSR_S32, TSR_F32, CATALOG_RGB_FORMATS,
                 CATALOG_YUV_FORMATS}},
               {"destination", .role = CATALOG_OUT}},
    .shape = shape,
    .run = run,
    .cases = {
        {"orient-flip", "orientation=flip-h", "flip", .instructions = 0.22, .speed_up = 1},
        {"orient-flip-rgb", "orientation=flip-h source=rgb", .speed_up = 1},
        {"orient-90", "orientation=rotate-90", "quarter turn", .instructions = 0.33, .speed_up = 1},
        {"orient-90-rgb", "orientation=rotate-90 source=rgb", .speed_up = 1},
        {"orient-90-nv12", .settings = "orientation=rotate-90 source=nv12"}}};
