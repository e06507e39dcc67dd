#include "board/catalog/arithmetic/shared.h"

static tsr_status run(catalog_call *call)
{
    return tsr_masked_copy(call->context, call->images[0], call->images[1], call->params[0],
                           call->images[2]);
}

const catalog_operation catalog_masked_copy = {
    .name = "masked_copy",
    .summary = "Copies the pixels under a mask",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_arithmetic_params},
    .images = {{"source",
                .role = CATALOG_IN,
                {TSR_GRAY8, TSR_GRAY16, TSR_S16, TSR_S32, TSR_F32, CATALOG_RGB_FORMATS,
                 CATALOG_YUV_FORMATS}},
               {"mask", .role = CATALOG_IN, {TSR_GRAY8}, CATALOG_BLOBS},
               {"destination", .role = CATALOG_IN_OUT, .content = CATALOG_DIM}},
    .run = run,
    .cases = {{"masked-copy-gray", "", .speed_up = 1},
              {"masked-copy-rgb", "source=rgb", "masked copy rgb", .speed_up = 1},
              {"masked-copy-nv12", "source=nv12", .is_extra = true}}};
