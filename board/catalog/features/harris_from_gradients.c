#include "board/catalog/features/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_harris_from_gradients(call->context, call->images[0], call->images[1],
                                     call->params[0], call->images[2]);
}

static tsr_window valid_region(const catalog_call *call)
{
    return tsr_harris_from_gradients_valid_region(call->images[0], call->params[0]);
}

const catalog_operation catalog_harris_from_gradients = {
    .name = "harris_from_gradients",
    .summary = "The Harris score of every pixel, from two gradient images",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_harris_params},
    .images = {{"dx", .role = CATALOG_IN, {TSR_S16, TSR_S32}, CATALOG_DX},
               {"dy", .role = CATALOG_IN, .content = CATALOG_DY},
               {"scores", .role = CATALOG_OUT, {TSR_F32}}},
    .run = run,
    .valid_region = valid_region,
    .cases = {{"harris-from-gradients", "border=replicate", .title = "harris from gradients"}}};
