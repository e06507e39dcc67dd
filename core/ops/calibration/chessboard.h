/* The stages of the chessboard detector.
 *
 * Saddle points are found on each level of a pyramid, the coarsest first. Three that are neighbours
 * seed a grid, which grows by whole rows: each new corner is predicted from the last rows, and
 * looked for in the picture in the board's own skewed axes. So growth needs no saddles, and follows
 * the board through any lens and into squares that are too small or too steep for them. */
#ifndef TARSIER_CORE_OPS_CALIBRATION_CHESSBOARD_H
#define TARSIER_CORE_OPS_CALIBRATION_CHESSBOARD_H

#include "core/backend/kernels/chessboard.h"
#include "core/base/context.h"
#include "core/base/portable_math.h"
#include "core/base/vector2.h"

#include <math.h>
#include <tarsier/chessboard.h>
#include <tarsier/iterator.h>

enum {
    TSR_BOARD_LEVELS = 12,
    TSR_BOARD_LEAST_SIDE = 16, /* of a level that is searched */
    TSR_GRID_SIDE = 64         /* a power of two, above TSR_MAX_CHESSBOARD_SIDE */
};

/* Pixel x, y of level n lies over the source's x << n, y << n. */
typedef struct tsr_board_pyramid {
    tsr_image levels[TSR_BOARD_LEVELS];
    int32_t count;
} tsr_board_pyramid;

/* The strongest first. */
typedef struct tsr_saddles {
    /* The two edges of each, of either sign. They share x and y, which are the source's. Clockwise
     * from the first edge, it is bright. */
    tsr_saddle_edges edges[2];
    bool *is_spent; /* it is part of a grid that has been tried */
    int32_t count;
    uint16_t *tiles, *indices; /* working memory, as are the keys */
    uint64_t *keys;
} tsr_saddles;

typedef struct tsr_grid_corner {
    tsr_position at;
    float contrast;
} tsr_grid_corner;

/* The corners i, j of a window. The j axis is clockwise from the i axis, and the square from i, j
 * to i + 1, j + 1 is bright if i + j is even. */
typedef struct tsr_board_grid {
    tsr_grid_corner *corners; /* TSR_GRID_SIDE squared; the indices wrap around */
    tsr_window window;
} tsr_board_grid;

tsr_status tsr_check_board(tsr_error *error, int32_t columns, int32_t rows);

/* Takes room for the saddles of any level of the source. */
tsr_saddles tsr_take_saddles(tsr_arena *arena, const tsr_image *source);

/* Allocates now what tsr_find_saddles() would for any level. */
tsr_status tsr_reserve_saddle_scratch(tsr_context *context, const tsr_image *source);

tsr_status tsr_find_saddles(tsr_context *context, const tsr_board_pyramid *pyramid, int32_t level,
                            tsr_saddles *saddles);

/* Starts a grid with the square that has these three corners; false if it is no square of a board.
 * Here and below, each search for a corner takes one from `budget`. */
bool tsr_seed_grid(const tsr_board_pyramid *pyramid, const tsr_position corners[3],
                   tsr_board_grid *grid, int32_t *budget);

/* Grows it as far as whole rows go. True if the board ends there on all sides. */
bool tsr_grow_grid(const tsr_board_pyramid *pyramid, tsr_board_grid *grid, int32_t *budget);

/* Moves the corners to a fraction of a pixel; false if one is no corner after all. */
bool tsr_refine_grid(const tsr_board_pyramid *pyramid, const tsr_board_grid *grid);

float tsr_grid_blur(const tsr_image *source, const tsr_board_grid *grid);

static inline tsr_grid_corner *tsr_grid_at(const tsr_board_grid *grid, int32_t i, int32_t j)
{
    return &grid->corners[(j & (TSR_GRID_SIDE - 1)) * TSR_GRID_SIDE + (i & (TSR_GRID_SIDE - 1))];
}

/* The width of a square with these sides, where it is narrowest. */
static inline float tsr_square_width(tsr_position u, tsr_position v)
{
    return fabsf(tsr_cross2f(u, v)) / sqrtf(tsr_fmaxf(tsr_dot2f(u, u), tsr_dot2f(v, v)) + 1e-6f);
}

static inline float tsr_level_scale(int32_t level)
{
    return 1.0f / (float)(1 << level);
}

/* The coarsest level on which a length of the source is still `least` pixels, or else 0. */
static inline int32_t tsr_level_for(const tsr_board_pyramid *pyramid, float length, float least)
{
    int32_t level = 0;
    while (level + 1 < pyramid->count && length * tsr_level_scale(level + 1) >= least)
        level++;
    return level;
}

static inline bool tsr_is_within_margin(const tsr_image *image, tsr_position at, float margin)
{
    return at.x >= margin && at.y >= margin && at.x < (float)(image->width - 1) - margin &&
           at.y < (float)(image->height - 1) - margin;
}

/* Bilinear, of an image of at least 2x2 with a replicated border. */
float tsr_sample_level(const tsr_image *image, tsr_position at);

#endif
