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
#define CATALOG_MODEL_FIELD(type)                                                                \
    {CATALOG_FIELD(type, model), CATALOG_INT, 0, TSR_LENS_FISHEYE, "of the lens",                \
     CATALOG_CHOICES("pinhole", "fisheye")}
// clang-format on

enum {
    CATALOG_VIEWS = 4,
    CATALOG_VIEW_WIDTH = 640,
    CATALOG_VIEW_HEIGHT = 480
};

/* The first list of both entries that read corners. */
#define CATALOG_CORNERS \
    "corners", .role = CATALOG_IN, sizeof(tsr_position), 54 * CATALOG_VIEWS, catalog_board_corner
extern const catalog_field catalog_board_corner[];

/* These size that list and fill it, with a board that is tilted another way in each view. */
void catalog_shape_views(catalog_call *call, int32_t columns, int32_t rows);
void catalog_place_views(catalog_call *call, int32_t columns, int32_t rows);

#endif
