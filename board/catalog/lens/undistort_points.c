#include "board/catalog/lens/shared.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_undistort_points_params, TSR_UNDISTORT_POINTS_DEFAULTS)};

static tsr_status prepare(catalog_call *call)
{
    const tsr_lens lens = catalog_lens(call, call->params[1]);
    tsr_pinhole *pinholes = call->lists[3].items;
    for (size_t i = 0; pinholes && i < call->lists[3].capacity; i++) {
        pinholes[i] = catalog_pinhole(call, &lens);
        CATALOG_TRY(tsr_pinhole_check(&pinholes[i], NULL));
    }
    return catalog_prepare_pixels(call);
}

static tsr_status run(catalog_call *call)
{
    const tsr_lens lens = catalog_lens(call, call->params[1]);
    return tsr_undistort_points(call->context, &lens, catalog_positions(call, 0), call->params[0],
                                catalog_positions(call, 1), call->lists[2].items);
}

const catalog_operation catalog_undistort_points = {
    .name = "undistort_points",
    .summary = "Where an ideal camera would see points",
    .also = "pinhole_check",
    .backends = CATALOG_HOST,
    .params = {&params, &catalog_lens_params},
    .lists = {{CATALOG_PIXELS},
              {"undistorted", .role = CATALOG_OUT, sizeof(tsr_position)},
              {CATALOG_VALID},
              {CATALOG_FIELD(tsr_undistort_points_params, pinhole), CATALOG_IN, sizeof(tsr_pinhole),
               1, .is_optional = true}},
    .prepare = prepare,
    .run = run,
    .cases = {{"undistort-points", "pinhole=1", .title = "undistort points"}}};
