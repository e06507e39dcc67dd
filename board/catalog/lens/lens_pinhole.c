#include "board/catalog/lens/shared.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_lens_pinhole_params, TSR_LENS_PINHOLE_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_lens_pinhole_params, field_of_view), CATALOG_FLOAT, 1, 175,
                "degrees across the longer side; 0 for the widest that is filled", CATALOG_OR(0)}}};

static tsr_status run(catalog_call *call)
{
    const tsr_lens lens = catalog_lens(call, call->params[1]);
    return tsr_lens_pinhole(call->context, &lens, call->params[0], call->lists[0].items);
}

const catalog_operation catalog_lens_pinhole = {
    .name = "lens_pinhole",
    .summary = "An ideal camera to undistort a lens to",
    .backends = CATALOG_HOST,
    .params = {&params, &catalog_lens_params},
    .lists = {{"pinhole", .role = CATALOG_OUT, sizeof(tsr_pinhole), 1}},
    .run = run,
    .cases = {{"lens-pinhole", "", .title = "pinhole for a lens"}}};
