/* What the entries of this family share. */
#ifndef TARSIER_CATALOG_CALIBRATION_SHARED_H
#define TARSIER_CATALOG_CALIBRATION_SHARED_H

#include "board/catalog/call.h"

// clang-format off
#define CATALOG_BOARD_FIELDS(type)                                                               \
    {CATALOG_FIELD(type, columns), CATALOG_INT, TSR_MIN_CHESSBOARD_SIDE, TSR_MAX_CHESSBOARD_SIDE, \
     "inner corners in a row", CATALOG_USUAL(3, 9)},                                             \
    {CATALOG_FIELD(type, rows), CATALOG_INT, TSR_MIN_CHESSBOARD_SIDE, TSR_MAX_CHESSBOARD_SIDE,    \
     "rows of inner corners", CATALOG_USUAL(3, 6)}
// clang-format on

#endif
