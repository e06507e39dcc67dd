#include "board/catalog/regions/shared.h"

const catalog_field catalog_outline_point[] = {
    CATALOG_PLACE_FIELDS(tsr_position, CATALOG_FLOAT, CATALOG_NO_LIMIT), {0}};

/* (1 - t², 2 t) / (1 + t²) runs along half a circle, with no call to libm. */
tsr_status catalog_prepare_outline(catalog_call *call)
{
    tsr_position *points = call->lists[0].items;
    const size_t count = call->lists[0].capacity;
    for (size_t i = 0; i < count; i++) {
        const float turn = 4 * (float)i / (float)count;
        const float t = turn < 2 ? turn - 1 : turn - 3;
        const float radius = (turn < 2 ? 1.0f : -1.0f) * (float)(100 + i * i % 7) / (1 + t * t);
        points[i] = (tsr_position){200 + radius * (1 - t * t + t), 150 + radius * t};
    }
    return TSR_OK;
}

static const catalog_params params = {
    CATALOG_STRUCT(tsr_measure_shape_params, TSR_MEASURE_SHAPE_DEFAULTS),
    .fields = {{CATALOG_CLOSED_FIELD(tsr_measure_shape_params)}}};

static tsr_status run(catalog_call *call)
{
    return tsr_measure_shape(call->context, catalog_positions(call, 0), call->params[0],
                             call->lists[1].items);
}

const catalog_operation catalog_measure_shape = {
    .name = "measure_shape",
    .summary = "The area, perimeter and centroid of a polygon",
    .backends = CATALOG_HOST,
    .params = {&params},
    .lists = {{CATALOG_OUTLINE}, {"measures", .role = CATALOG_OUT, sizeof(tsr_shape_measures), 1}},
    .prepare = catalog_prepare_outline,
    .run = run,
    .cases = {{"measure-shape", "", .title = "shape measures"}}};
