#include "board/catalog/call.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_resize_params, TSR_RESIZE_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_resize_params, method), CATALOG_INT, 0, TSR_RESIZE_NEAREST,
                "how a pixel is sampled", CATALOG_CHOICES("bilinear", "area", "nearest")}}};

typedef struct scale {
    int32_t numerator, denominator;
} scale;

static const catalog_params setup = {
    CATALOG_STRUCT(scale, {3, 5}), .is_setup = true,
    .fields = {{CATALOG_FIELD(scale, numerator), CATALOG_INT, 1, 3, "multiplies the sides"},
               {CATALOG_FIELD(scale, denominator), CATALOG_INT, 1, 5, "divides them"}}};

static int32_t scaled(int32_t side, const scale *by)
{
    side = (side * by->numerator + by->denominator - 1) / by->denominator;
    return side < TSR_MAX_SIDE ? side : TSR_MAX_SIDE;
}

static void shape(catalog_call *call)
{
    call->slots[1].view.width = scaled(call->width, call->params[1]);
    call->slots[1].view.height = scaled(call->height, call->params[1]);
}

static tsr_status run(catalog_call *call)
{
    return tsr_resize(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_resize = {
    .name = "resize",
    .summary = "Scales an image to the destination's size",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&params, &setup},
    .images = {{"source",
                .role = CATALOG_IN,
                {TSR_GRAY8, TSR_GRAY16, CATALOG_RGB_FORMATS, TSR_NV12, TSR_NV21, TSR_I420}},
               {"destination", .role = CATALOG_OUT, .has_any_size = true}},
    .shape = shape,
    .run = run,
    .cases = {
        {"resize-half", .settings = "method=area numerator=1 denominator=2", .instructions = 0.17},
        {"resize-bilinear", "", .title = "resize bilinear", .instructions = 0.85},
        {"resize-area", "method=area", .title = "resize area", .instructions = 4},
        {"resize-nearest", "method=nearest", "resize nearest", .speed_up = 1},
        {"resize-gray16", "source=gray16", .title = "resize gray16"},
        {"resize-nv12", .settings = "source=nv12"}}};
