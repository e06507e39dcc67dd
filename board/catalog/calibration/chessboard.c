#include "board/catalog/calibration/shared.h"

static const catalog_params params = {
    CATALOG_STRUCT(tsr_chessboard_params, TSR_CHESSBOARD_DEFAULTS),
    .fields = {CATALOG_BOARD_FIELDS(tsr_chessboard_params)}};

static tsr_status run(catalog_call *call)
{
    return tsr_chessboard(call->context, call->images[0], call->params[0], CATALOG_LIST(call, 0),
                          call->lists[1].items);
}

static void shape(catalog_call *call)
{
    call->lists[1].capacity = 1;
}

static void leave_board_out(catalog_call *call)
{
    call->slots[0].content = CATALOG_PICTURE;
}

const catalog_operation catalog_chessboard = {
    .name = "chessboard",
    .summary = "The inner corners of a chessboard, in order",
    .backends = CATALOG_CPU,
    .params = {&params},
    .images = {{"source", .role = CATALOG_IN, {TSR_GRAY8}, CATALOG_BOARD}},
    .lists = {{"corners", .role = CATALOG_FOUND, sizeof(tsr_position), 54},
              {"info", .role = CATALOG_OUT, sizeof(tsr_chessboard_info), 1, .is_optional = true}},
    .shape = shape,
    .run = run,
    .cases = {{"chessboard", "info=1", "chessboard", .instructions = 25},
              {"chessboard-absent", "", .instructions = 25, .adjust = leave_board_out}}};
