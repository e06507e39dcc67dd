#include "board/catalog/calibration/shared.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_view_picker_params, TSR_VIEW_PICKER_DEFAULTS),
    .fields = {CATALOG_BOARD_FIELDS(tsr_view_picker_params),
               CATALOG_MODEL_FIELD(tsr_view_picker_params),
               {CATALOG_FIELD(tsr_view_picker_params, max_speed), CATALOG_FLOAT, 0, 1000,
                "in diagonals of the picture per second", CATALOG_USUAL(0, 1)}}};

static void destroy(void *picker)
{
    tsr_view_picker_destroy(picker);
}

static const catalog_object picker_object = {"view_picker", destroy, NULL};

static void shape(catalog_call *call)
{
    const tsr_view_picker_params *board = call->params[0];
    catalog_shape_views(call, board->columns, board->rows);
}

static tsr_status prepare(catalog_call *call)
{
    const tsr_view_picker_params *board = call->params[0];
    catalog_place_views(call, board->columns, board->rows);
    tsr_view_picker *picker = call->objects[0];
    if (!picker)
        CATALOG_TRY(tsr_view_picker_create(call->context, CATALOG_VIEW_WIDTH, CATALOG_VIEW_HEIGHT,
                                           board, &picker));
    call->objects[0] = picker;
    return TSR_OK;
}

static tsr_status run(catalog_call *call)
{
    tsr_points corners = catalog_positions(call, 0);
    corners.count /= CATALOG_VIEWS;
    tsr_picker_progress *progress = call->lists[1].items;
    for (size_t view = 0; view < CATALOG_VIEWS; view++) {
        CATALOG_TRY(tsr_view_picker_update(call->context, call->objects[0], corners, 1,
                                           (int64_t)view * 1000000000, progress + view));
        if (corners.first)
            corners.first = (tsr_position *)corners.first + corners.count;
    }
    return TSR_OK;
}

const catalog_operation catalog_view_picker_update = {
    .name = "view_picker_update",
    .summary = "Keeps the views of a stream that a calibration needs",
    .backends = CATALOG_HOST,
    .params = {&params},
    .lists = {{CATALOG_CORNERS},
              {"progress", .role = CATALOG_OUT, sizeof(tsr_picker_progress), CATALOG_VIEWS}},
    .object = &picker_object,
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .cases = {{"view-picker", "max_speed=0", .title = "view picker, 4 frames"}}};
