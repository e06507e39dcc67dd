#include "board/catalog/lens/shared.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_pinhole_from_lens_params, TSR_PINHOLE_FROM_LENS_DEFAULTS),
    .fields = {{CATALOG_FIELD(tsr_pinhole_from_lens_params, field_of_view), CATALOG_FLOAT, 1, 175,
                "degrees across the longer side; 0 for the widest that is filled", CATALOG_OR(0)},
               {CATALOG_FIELD(tsr_pinhole_from_lens_params, keep_matrix), CATALOG_INT, 0, 1,
                "keep the lens's fx and fy instead"}}};

tsr_pinhole catalog_pinhole(const catalog_call *call, const tsr_lens *lens)
{
    const tsr_pinhole_from_lens_params same = {sizeof same, .keep_matrix = 1};
    tsr_pinhole pinhole = {0}; /* stays so for a wrong lens, which the next call then refuses */
    (void)tsr_pinhole_from_lens(call->context, lens, &same, &pinhole);
    return pinhole;
}

static tsr_status run(catalog_call *call)
{
    const tsr_lens lens = catalog_lens(call, call->params[1]);
    return tsr_pinhole_from_lens(call->context, &lens, call->params[0], call->lists[0].items);
}

const catalog_operation catalog_pinhole_from_lens = {
    .name = "pinhole_from_lens",
    .summary = "An ideal camera to undistort a lens to",
    .backends = CATALOG_HOST,
    .params = {&params, &catalog_lens_params},
    .lists = {{"pinhole", .role = CATALOG_OUT, sizeof(tsr_pinhole), 1}},
    .run = run,
    .cases = {{"pinhole-from-lens", "", .title = "pinhole for a lens"}}};
