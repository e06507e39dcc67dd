#include "board/cli/boards.h"
#include "board/cli/fail.h"
#include "board/cli/options.h"

tsr_chessboard_params parse_board(const char *text)
{
    int32_t counts[2] = {0};
    bool fits = parse_integers(text, "x", counts);
    for (int i = 0; i < 2; i++)
        fits &= counts[i] >= TSR_MIN_CHESSBOARD_SIDE && counts[i] <= TSR_MAX_CHESSBOARD_SIDE;
    if (!fits)
        fail_usage("--board takes the inner corners each way, %d to %d, such as 9x6; not '%s'",
                   TSR_MIN_CHESSBOARD_SIDE, TSR_MAX_CHESSBOARD_SIDE, text);
    tsr_chessboard_params board = TSR_CHESSBOARD_DEFAULTS;
    board.columns = counts[0];
    board.rows = counts[1];
    return board;
}
