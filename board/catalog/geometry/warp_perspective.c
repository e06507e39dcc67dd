#include "board/catalog/geometry/sampling.h"

/* Takes the whole image to a page that leans back in it. */
static tsr_status prepare(catalog_call *call)
{
    const double width = call->width, height = call->height;
    catalog_matrix *matrices = call->lists[0].items;
    for (size_t i = 0; i < call->lists[0].capacity; i++)
        matrices[i] =
            (catalog_matrix){{0.7, -0.15 * width / height, 0.18 * width, 0.08 * height / width,
                              0.65, 0.05 * height, 0.05 / width, -0.25 / height, 1}};
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    return tsr_warp_perspective(call->context, call->images[0], call->lists[0].items,
                                call->params[0], call->images[1]);
}

const catalog_operation catalog_warp_perspective = {
    .name = "warp_perspective",
    .summary = "Shows a plane from another point of view",
    .backends = CATALOG_CPU_OPENCL,
    .params = {&catalog_warp_params},
    .images = {CATALOG_SAMPLED_IMAGES},
    .lists = {{CATALOG_MATRIX("homography")}},
    .prepare = prepare,
    .run = run,
    .cases = {{"perspective", "inverse=1", "warp perspective", .instructions = 11, .speed_up = 1},
              {"perspective-rgb", "inverse=1 source=rgb", .speed_up = 1},
              {"perspective-rgba", "source=rgba", "warp perspective rgba", .is_extra = true},
              {"perspective-deep", "inverse=1 source=gray16", .is_extra = true}}};
