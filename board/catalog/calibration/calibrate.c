#include "board/catalog/calibration/shared.h"

const catalog_field catalog_board_corner[] = {
    CATALOG_PLACE_FIELDS(tsr_position, CATALOG_FLOAT, CATALOG_NO_LIMIT), {0}};

static bool is_side(int32_t side)
{
    return side >= TSR_MIN_CHESSBOARD_SIDE && side <= TSR_MAX_CHESSBOARD_SIDE;
}

void catalog_shape_views(catalog_call *call, int32_t columns, int32_t rows)
{
    call->lists[0].capacity =
        is_side(columns) && is_side(rows) ? (size_t)(CATALOG_VIEWS * columns * rows) : 0;
}

void catalog_place_views(catalog_call *call, int32_t columns, int32_t rows)
{
    tsr_position *corners = call->lists[0].items;
    const float side = (float)(columns > rows ? columns : rows);
    for (int32_t i = 0; (size_t)i < call->lists[0].capacity; i++) {
        const int32_t view = i / (columns * rows), row = i / columns % rows;
        const float a = ((float)(i % columns) - (float)(columns - 1) / 2) / side;
        const float b = ((float)row - (float)(rows - 1) / 2) / side;
        const float sine = view % 2 ? 0.6f : -0.6f;
        const float z = 1.7f + sine * (view < 2 ? a : b);
        const float x = (view < 2 ? 0.8f * a + sine / 2 : a) / z;
        const float y = (view < 2 ? b : 0.8f * b + sine / 3) / z;
        const float scale = 600 * (1 - 0.2f * (x * x + y * y));
        corners[i] = (tsr_position){325 + scale * x + 0.03f * (float)(i * i % 7),
                                    236 + scale * y + 0.03f * (float)(i * i % 5)};
    }
}

static const catalog_params params = {
    CATALOG_STRUCT(tsr_calibrate_params, TSR_CALIBRATE_DEFAULTS),
    .fields = {CATALOG_BOARD_FIELDS(tsr_calibrate_params),
               CATALOG_MODEL_FIELD(tsr_calibrate_params),
               {CATALOG_FIELD(tsr_calibrate_params, square), CATALOG_DOUBLE, 1e-6, 1e6,
                "the side of a square", CATALOG_USUAL(0.01, 1)}}};

static void shape(catalog_call *call)
{
    const tsr_calibrate_params *board = call->params[0];
    catalog_shape_views(call, board->columns, board->rows);
}

static tsr_status prepare(catalog_call *call)
{
    const tsr_calibrate_params *board = call->params[0];
    catalog_place_views(call, board->columns, board->rows);
    return TSR_OK;
}

/* Spoilt parameters fall back to a board that the list does not fit, which could be many views. */
static tsr_status run(catalog_call *call)
{
    tsr_points corners = catalog_positions(call, 0);
    const tsr_calibrate_params *board = call->params[0];
    if (!board || board->size != sizeof *board)
        corners.count = 0;
    return tsr_calibrate(call->context, corners, CATALOG_VIEW_WIDTH, CATALOG_VIEW_HEIGHT, board,
                         call->lists[1].items, call->lists[2].items);
}

const catalog_operation catalog_calibrate = {
    .name = "calibrate",
    .summary = "A lens from views of a chessboard",
    .backends = CATALOG_HOST,
    .params = {&params},
    .lists = {{CATALOG_CORNERS},
              {"calibration", .role = CATALOG_OUT, sizeof(tsr_calibration), 1},
              {"views", .role = CATALOG_OUT, sizeof(tsr_calibration_view), CATALOG_VIEWS,
               .is_optional = true}},
    .shape = shape,
    .prepare = prepare,
    .run = run,
    .cases = {{"calibrate", "columns=5 rows=4 views=4", .title = "calibrate, 4 views"}}};
