/* The inner corners of a chessboard, in order and to a fraction of a pixel. CPU only. */
#ifndef TARSIER_CHESSBOARD_H
#define TARSIER_CHESSBOARD_H

#include <tarsier/context.h>
#include <tarsier/image.h>
#include <tarsier/points.h>

TSR_BEGIN_DECLS

#define TSR_MIN_CHESSBOARD_SIDE 3
#define TSR_MAX_CHESSBOARD_SIDE 60

typedef struct tsr_chessboard_params {
    uint32_t size;
    /* Inner corners, where four squares meet: one less than the squares each way. 3 to 60. The
     * board may lie at any angle, so swapping the two changes only the order of the corners. */
    int32_t columns, rows;
} tsr_chessboard_params;

#define TSR_CHESSBOARD_DEFAULTS             \
    {                                       \
        sizeof(tsr_chessboard_params), 9, 6 \
    }

typedef struct tsr_chessboard_info {
    /* Of the board that was found. Else of the largest whole board of another size that was seen,
     * which tells a user who has miscounted, or 0. */
    int32_t columns, rows;
    float blur; /* of a found board: its edges' Gaussian sigma in pixels, in the worse direction */
} tsr_chessboard_info;

/* Finds one board in a TSR_GRAY8 image, through any lens. Its squares must be about 5 pixels wide
 * or more, and all its inner corners in view. It gives all columns * rows corners, or none; the
 * board is not found in a larger one.
 *
 * The corners come by rows, in the order of reading when the board is held so that a black square
 * lies between the first two corners of the first two rows. If one count is odd and the other even,
 * that is always the same physical corner first. Where several ways of holding it fit, or none, the
 * rows run as nearly to the right as they can. `info` may be NULL. */
TSR_API tsr_status tsr_chessboard(tsr_context *context, const tsr_image *source,
                                  const tsr_chessboard_params *params, tsr_position *corners,
                                  size_t capacity, tsr_count *count, tsr_chessboard_info *info);

TSR_END_DECLS

#endif
