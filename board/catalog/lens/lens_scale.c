#include "board/catalog/lens/shared.h"

static tsr_status run(catalog_call *call)
{
    const tsr_lens lens = catalog_lens(call, call->params[0]);
    const int32_t width = (lens.width + 1) / 2, height = (lens.height + 1) / 2;
    tsr_lens scaled;
    CATALOG_TRY(tsr_lens_scale(&lens, width, height, &scaled, NULL));
    /* A lens has padding, which a digest would read. */
    *(tsr_pinhole *)call->lists[0].items = catalog_pinhole(call, &scaled);
    return tsr_lens_check(&scaled, NULL);
}

const catalog_operation catalog_lens_scale = {
    .name = "lens_scale",
    .summary = "A lens for pictures of another size",
    .also = "lens_check",
    .backends = CATALOG_HOST,
    .params = {&catalog_lens_params},
    .lists = {{"scaled", .role = CATALOG_OUT, sizeof(tsr_pinhole), 1}},
    .run = run,
    .cases = {{"lens-scale", "", .title = "scale a lens"}}};
