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

/* The usual board is lost in a strip of 16 rows, so that is filled with four rows of squares. */
static void fill_strip(catalog_call *call)
{
    enum {
        WIDE = 6, /* of a square */
        HIGH = 4
    };
    static uint8_t levels[4 * HIGH][(TSR_MAX_CHESSBOARD_SIDE + 2) * WIDE];
    static catalog_picture strip;
    const int32_t columns = call->width / WIDE - 1;
    if (call->height != 4 * HIGH || columns < TSR_MIN_CHESSBOARD_SIDE ||
        columns > TSR_MAX_CHESSBOARD_SIDE)
        return;
    for (int32_t y = 0; y < call->height; y++)
        for (int32_t x = 0; x < call->width; x++)
            levels[y][x] = (x / WIDE + y / HIGH) % 2 ? 210 : 40;
    strip.gray = tsr_image_wrap(levels, call->width, call->height, sizeof levels[0], TSR_GRAY8);
    strip.context = call->picture->context;
    strip.rgb = call->picture->rgb;
    call->picture = &strip;
    leave_board_out(call);
    *(tsr_chessboard_params *)call->params[0] =
        (tsr_chessboard_params){sizeof(tsr_chessboard_params), columns, 3};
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
    .cases = {{"chessboard", "info=1", "chessboard", .instructions = 25, .adjust = fill_strip},
              {"chessboard-absent", "", .instructions = 25, .adjust = leave_board_out}}};
