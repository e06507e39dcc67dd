#include "board/catalog/call.h"

static const catalog_params params = {CATALOG_STRUCT(tsr_integral_params, TSR_INTEGRAL_DEFAULTS)};

/* An image of the greatest side has no integral, and is refused. */
static int32_t one_more(int32_t side)
{
    return side < TSR_MAX_SIDE ? side + 1 : side;
}

static void shape(catalog_call *call)
{
    call->slots[1].view.width = one_more(call->slots[0].view.width);
    call->slots[1].view.height = one_more(call->slots[0].view.height);
}

static tsr_status run(catalog_call *call)
{
    return tsr_integral(call->context, call->images[0], call->params[0], call->images[1]);
}

const catalog_operation catalog_integral = {
    .name = "integral",
    .summary = "The sums of all pixels above and to the left",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}},
               {"sums", .role = CATALOG_OUT, {TSR_S32}}},
    .shape = shape,
    .run = run,
    .cases = {{"integral", "", "integral image", .instructions = 2.2, .speed_up = 1}}};
