/* Growing a grid of corners from one square. */
#include "core/base/portable_math.h"
#include "core/ops/calibration/chessboard.h"

/* A search resamples the picture along the board's axes, with eight steps to a square. */
enum {
    STEPS = 8,
    REACH = 4, /* from the prediction, so half a square */
    BLOCK = 3, /* the side of the block that stands for each of a corner's four squares */
    PLACES = 2 * REACH + 1,
    PATCH = 2 * (REACH + BLOCK),
    BLOCKS = PATCH - BLOCK + 1
};

static const float least_square_width = 2.5f;
static const float large_square_width = 40;
static const float least_contrast = 3;

/* Where a corner should be, and the sides of its squares. The square between u and v is bright. */
typedef struct corner_guess {
    tsr_position at, u, v;
} corner_guess;

typedef enum search_result {
    FOUND,
    MISSED,
    OUT_OF_VIEW
} search_result;

/* `at` lies inside the image. */
static inline float interpolate(tsr_iterator rows, tsr_position at)
{
    const int32_t x = (int32_t)at.x;
    const int32_t y = (int32_t)at.y;
    const float right = at.x - (float)x;
    const uint8_t *upper = rows.first_row + y * rows.stride + x;
    const uint8_t *lower = upper + rows.stride;
    const float above = (float)upper[0] + right * (float)(upper[1] - upper[0]);
    const float below = (float)lower[0] + right * (float)(lower[1] - lower[0]);
    return above + (at.y - (float)y) * (below - above);
}

float tsr_sample_level(const tsr_image *image, tsr_position at)
{
    at.x = tsr_fminf(tsr_fmaxf(at.x, 0), (float)image->width - 1.01f);
    at.y = tsr_fminf(tsr_fmaxf(at.y, 0), (float)image->height - 1.01f);
    return interpolate(tsr_iterate(image), at);
}

/* The level on which a step is about one pixel, with the guess in its coordinates. */
static const tsr_image *to_level(const tsr_board_pyramid *pyramid, corner_guess *guess)
{
    const int32_t level = tsr_level_for(pyramid, tsr_square_width(guess->u, guess->v), STEPS);
    const float scale = tsr_level_scale(level);
    *guess = (corner_guess){tsr_scale2f(guess->at, scale), tsr_scale2f(guess->u, scale),
                            tsr_scale2f(guess->v, scale)};
    return &pyramid->levels[level];
}

/* How much brighter it is on the side of v than on the other, where that is least along the edge
 * from `at` to at + u. */
static float edge_contrast(const tsr_board_pyramid *pyramid, corner_guess edge)
{
    const tsr_image *image = to_level(pyramid, &edge);
    float least = UINT8_MAX;
    for (int32_t i = -2; i <= 2 && least > 0; i++) {
        const tsr_position on = tsr_add_scaled2f(edge.at, 0.5f + 0.11f * (float)i, edge.u);
        least = tsr_fminf(least, tsr_sample_level(image, tsr_add_scaled2f(on, 0.25f, edge.v)) -
                                     tsr_sample_level(image, tsr_add_scaled2f(on, -0.25f, edge.v)));
    }
    return least;
}

/* In sixteenths of a level. */
static void resample(const tsr_board_pyramid *pyramid, corner_guess guess,
                     int32_t patch[PATCH][PATCH])
{
    const tsr_image *image = to_level(pyramid, &guess);
    const tsr_iterator rows = tsr_iterate(image);
    const tsr_position u = tsr_scale2f(guess.u, 1.0f / STEPS);
    const float half = (PATCH - 1) / 2.0f;
    for (int32_t j = 0; j < PATCH; j++) {
        tsr_position at = tsr_add_scaled2f(
            tsr_add_scaled2f(guess.at, ((float)j - half) / STEPS, guess.v), -half, u);
        if (tsr_is_within_margin(image, at, 1) &&
            tsr_is_within_margin(image, tsr_add_scaled2f(at, PATCH, u), 1))
            for (int32_t i = 0; i < PATCH; i++, at = tsr_add_scaled2f(at, 1, u))
                patch[j][i] = (int32_t)(16 * interpolate(rows, at));
        else
            for (int32_t i = 0; i < PATCH; i++, at = tsr_add_scaled2f(at, 1, u))
                patch[j][i] = (int32_t)(16 * tsr_sample_level(image, at));
    }
}

static void sum_blocks(int32_t patch[PATCH][PATCH], int32_t blocks[BLOCKS][BLOCKS])
{
    for (int32_t j = 0; j < BLOCKS; j++) {
        int32_t columns[PATCH];
        for (int32_t i = 0; i < PATCH; i++)
            columns[i] = patch[j][i] + patch[j + 1][i] + patch[j + 2][i];
        for (int32_t i = 0; i < BLOCKS; i++)
            blocks[j][i] = columns[i] + columns[i + 1] + columns[i + 2];
    }
}

/* A float's bits are a rough logarithm. In that, a shadow does not draw the peak into the light. An
 * offset, of a share of the middle's level, keeps deep black from outweighing all else. */
static void take_logarithms(int32_t blocks[BLOCKS][BLOCKS], int32_t logs[BLOCKS][BLOCKS])
{
    const int32_t middle = blocks[REACH][REACH] + blocks[REACH][REACH + BLOCK] +
                           blocks[REACH + BLOCK][REACH] + blocks[REACH + BLOCK][REACH + BLOCK];
    const int32_t offset = middle / 8 + 8 * 16 * BLOCK * BLOCK;
    for (int32_t j = 0; j < BLOCKS; j++)
        for (int32_t i = 0; i < BLOCKS; i++) {
            const union {
                float value;
                int32_t bits;
            } level = {(float)(blocks[j][i] + offset)};
            logs[j][i] = level.bits >> 8;
        }
}

/* The darker of the two blocks that should be bright, less the brighter of the other two. */
static inline int32_t separation(int32_t blocks[BLOCKS][BLOCKS], int32_t i, int32_t j)
{
    return tsr_min(blocks[j][i], blocks[j + BLOCK][i + BLOCK]) -
           tsr_max(blocks[j][i + BLOCK], blocks[j + BLOCK][i]);
}

/* Twice the same for their means. Unlike the separation, it peaks at the corner in uneven light. */
static inline int32_t response(int32_t blocks[BLOCKS][BLOCKS], int32_t i, int32_t j)
{
    return blocks[j][i] + blocks[j + BLOCK][i + BLOCK] - blocks[j][i + BLOCK] -
           blocks[j + BLOCK][i];
}

/* The corner of a lone square has half the response, but no separation. Across a shadow's edge the
 * separation is small too, but not beside the level of the dark squares. */
static bool has_four_squares(int32_t blocks[BLOCKS][BLOCKS], int32_t i, int32_t j)
{
    const int32_t dark = tsr_max(blocks[j][i + BLOCK], blocks[j + BLOCK][i]);
    const int32_t gap = separation(blocks, i, j);
    return (3 * gap > dark ? 14 : 6) * gap >= response(blocks, i, j);
}

/* Where the parabola through three values peaks, or 0 if it does not. */
static float vertex(int32_t before, int32_t middle, int32_t after)
{
    const int32_t bend = 2 * middle - before - after;
    return bend > 0 ? tsr_fminf(tsr_fmaxf((float)(after - before) / (float)(2 * bend), -1), 1) : 0;
}

/* Looks for a corner within half a square of the guess. */
static search_result search(const tsr_board_pyramid *pyramid, corner_guess guess,
                            tsr_grid_corner *corner)
{
    if (!(tsr_square_width(guess.u, guess.v) >= least_square_width))
        return OUT_OF_VIEW;
    int32_t patch[PATCH][PATCH];
    int32_t blocks[BLOCKS][BLOCKS];
    resample(pyramid, guess, patch);
    sum_blocks(patch, blocks);
    int32_t logs[BLOCKS][BLOCKS];
    take_logarithms(blocks, logs);
    int32_t best = INT32_MIN;
    int32_t i = 0;
    int32_t j = 0;
    for (int32_t row = 0; row < PLACES; row++)
        for (int32_t column = 0; column < PLACES; column++) {
            const int32_t score = separation(logs, column, row) + response(logs, column, row);
            if (score > best) {
                best = score;
                i = column;
                j = row;
            }
        }
    const search_result failure =
        tsr_is_within_margin(&pyramid->levels[0], guess.at, 2) ? MISSED : OUT_OF_VIEW;
    const int32_t peak = response(logs, i, j);
    if (i % (PLACES - 1) == 0 || j % (PLACES - 1) == 0 || !has_four_squares(blocks, i, j))
        return failure;
    const float a = vertex(response(logs, i - 1, j), peak, response(logs, i + 1, j));
    const float b = vertex(response(logs, i, j - 1), peak, response(logs, i, j + 1));
    corner->at =
        tsr_add_scaled2f(tsr_add_scaled2f(guess.at, ((float)(i - REACH) + a) / STEPS, guess.u),
                         ((float)(j - REACH) + b) / STEPS, guess.v);
    corner->contrast = (float)response(blocks, i, j) / (2 * 16 * BLOCK * BLOCK);
    if (!tsr_is_within_margin(&pyramid->levels[0], corner->at, 2))
        return OUT_OF_VIEW;
    return corner->contrast >= least_contrast ? FOUND : failure;
}

/* The steps of a search are coarse for large squares, whose sides may also bend. So it is repeated
 * in a smaller part of them, unless the picture is too blurred for that. */
static search_result locate(const tsr_board_pyramid *pyramid, corner_guess guess,
                            tsr_grid_corner *corner)
{
    const search_result result = search(pyramid, guess, corner);
    if (result != FOUND || tsr_square_width(guess.u, guess.v) < large_square_width)
        return result;
    tsr_grid_corner closer;
    guess = (corner_guess){corner->at, tsr_scale2f(guess.u, 0.4f), tsr_scale2f(guess.v, 0.4f)};
    if (search(pyramid, guess, &closer) == FOUND && closer.contrast > 0.5f * corner->contrast)
        corner->at = closer.at;
    return FOUND;
}

static float sign_of_square(int32_t i, int32_t j)
{
    return (i + j) & 1 ? -1.0f : 1.0f;
}

bool tsr_seed_grid(const tsr_board_pyramid *pyramid, const tsr_position corners[3],
                   tsr_board_grid *grid, int32_t *budget)
{
    const tsr_position origin = corners[0];
    const tsr_position u = tsr_subtract2f(corners[1], origin);
    const tsr_position v = tsr_subtract2f(corners[2], origin);
    const corner_guess sides[] = {{origin, u, v},
                                  {origin, v, u},
                                  {corners[1], v, tsr_scale2f(u, -1)},
                                  {corners[2], u, tsr_scale2f(v, -1)}};
    for (size_t side = 0; side < TSR_COUNT_OF(sides); side++)
        if (edge_contrast(pyramid, sides[side]) < least_contrast)
            return false;
    grid->window = (tsr_window){0, 0, 2, 2};
    for (int32_t j = 1; j >= 0; j--)
        for (int32_t i = 1; i >= 0; i--) {
            const corner_guess guess = {
                tsr_add_scaled2f(tsr_add_scaled2f(origin, (float)i, u), (float)j, v), u,
                tsr_scale2f(v, sign_of_square(i, j))};
            --*budget;
            if (locate(pyramid, guess, tsr_grid_at(grid, i, j)) != FOUND)
                return false;
        }
    return true;
}

/* The row beyond one side of a grid. */
typedef struct frontier {
    int32_t i, j;          /* its first corner */
    int32_t out_i, out_j;  /* a step away from the grid */
    int32_t length, depth; /* of the grid, along the row and behind it */
} frontier;

static frontier frontier_of(tsr_window window, int32_t side)
{
    const int32_t width = tsr_window_width(window);
    const int32_t height = tsr_window_height(window);
    const frontier sides[] = {{window.x1, window.y0, 1, 0, height, width},
                              {window.x0, window.y1, 0, 1, width, height},
                              {window.x0 - 1, window.y0, -1, 0, height, width},
                              {window.x0, window.y0 - 1, 0, -1, width, height}};
    return sides[side];
}

/* Corner `index` of the row, or of the one that is `back` rows behind it. */
static tsr_grid_corner *corner_of(const tsr_board_grid *grid, const frontier *row, int32_t index,
                                  int32_t back)
{
    return tsr_grid_at(grid, row->i + (row->out_j ? index : 0) - back * row->out_i,
                       row->j + (row->out_i ? index : 0) - back * row->out_j);
}

/* The next step outwards turns and shrinks as the last one did, though less, to damp the noise. */
static tsr_position next_step(const tsr_board_grid *grid, const frontier *row, int32_t index)
{
    const tsr_position middle = corner_of(grid, row, index, 2)->at;
    const tsr_position last = tsr_subtract2f(corner_of(grid, row, index, 1)->at, middle);
    if (row->depth < 3)
        return last;
    const tsr_position before = tsr_subtract2f(middle, corner_of(grid, row, index, 3)->at);
    const float scale = 0.75f / (tsr_dot2f(before, before) + 1e-6f);
    const float along = tsr_fminf(tsr_fmaxf(0.25f + scale * tsr_dot2f(before, last), 0.6f), 1.4f);
    const float across = tsr_fminf(tsr_fmaxf(scale * tsr_cross2f(before, last), -0.4f), 0.4f);
    return tsr_add_scaled2f(tsr_scale2f(last, along), across, (tsr_position){-last.y, last.x});
}

/* Follows the edge from a corner of the grid to the next one. */
static search_result follow_edge(const tsr_board_pyramid *pyramid, const tsr_grid_corner *inner,
                                 tsr_position step, tsr_position sideways, tsr_grid_corner *corner)
{
    const search_result result = locate(
        pyramid, (corner_guess){tsr_add_scaled2f(inner->at, 1, step), step, sideways}, corner);
    if (result != FOUND)
        return result;
    const corner_guess edge = {inner->at, tsr_subtract2f(corner->at, inner->at),
                               tsr_scale2f(sideways, -0.7f)};
    return corner->contrast > 0.2f * inner->contrast &&
                   edge_contrast(pyramid, edge) >
                       0.15f * tsr_fminf(corner->contrast, inner->contrast)
               ? FOUND
               : MISSED;
}

static search_result extend_corner(const tsr_board_pyramid *pyramid, const tsr_board_grid *grid,
                                   const frontier *row, int32_t index)
{
    const int32_t before = tsr_max(index - 1, 0);
    const int32_t after = tsr_min(index + 1, row->length - 1);
    /* Towards the bright one of the two squares beyond the new corner. */
    const float sign = sign_of_square(row->i + index, row->j) * (float)(row->out_i + row->out_j);
    const tsr_position sideways = tsr_scale2f(
        tsr_subtract2f(corner_of(grid, row, after, 1)->at, corner_of(grid, row, before, 1)->at),
        sign / (float)(after - before));
    const tsr_grid_corner *inner = corner_of(grid, row, index, 1);
    const tsr_position step = next_step(grid, row, index);
    tsr_grid_corner *corner = corner_of(grid, row, index, 0);
    const search_result result = follow_edge(pyramid, inner, step, sideways, corner);
    if (result == FOUND || tsr_length2f(step) < large_square_width / 2)
        return result;
    /* Close to a wide lens, a square can be half or twice the size of the last. */
    static const float factors[] = {0.6f, 1.5f};
    for (size_t i = 0; i < TSR_COUNT_OF(factors); i++)
        if (follow_edge(pyramid, inner, tsr_scale2f(step, factors[i]),
                        tsr_scale2f(sideways, tsr_fminf(factors[i], 1)), corner) == FOUND)
            return FOUND;
    return result;
}

typedef enum side_state {
    GREW,
    ENDS,
    GOES_ON /* but the next row is partly hidden, or out of view */
} side_state;

static side_state extend_side(const tsr_board_pyramid *pyramid, tsr_board_grid *grid, int32_t side,
                              int32_t *budget)
{
    const frontier row = frontier_of(grid->window, side);
    int32_t results[3] = {0};
    for (int32_t index = 0; index < row.length; index++)
        results[extend_corner(pyramid, grid, &row, index)]++;
    *budget -= row.length;
    if (results[FOUND] == row.length && row.depth < TSR_MAX_CHESSBOARD_SIDE) {
        grid->window.x0 -= row.out_i < 0;
        grid->window.y0 -= row.out_j < 0;
        grid->window.x1 += row.out_i > 0;
        grid->window.y1 += row.out_j > 0;
        return GREW;
    }
    /* One corner among several misses is something in the background. */
    return results[FOUND] > (results[MISSED] > 1) ? GOES_ON : ENDS;
}

bool tsr_grow_grid(const tsr_board_pyramid *pyramid, tsr_board_grid *grid, int32_t *budget)
{
    /* A side that has stopped is tried again only after the others have, if the grid has grown. */
    side_state states[4] = {GREW, GREW, GREW, GREW};
    int32_t stopped_at[4] = {0};
    int32_t growths = 1;
    for (bool is_growing = true, is_retry = false; is_growing || !is_retry;) {
        is_retry = !is_growing;
        is_growing = false;
        for (int32_t side = 0; side < 4; side++) {
            if (states[side] != GREW && (!is_retry || stopped_at[side] == growths))
                continue;
            if (*budget <= 0)
                return false;
            states[side] = extend_side(pyramid, grid, side, budget);
            growths += states[side] == GREW;
            is_growing |= states[side] == GREW;
            stopped_at[side] = growths;
        }
    }
    return states[0] == ENDS && states[1] == ENDS && states[2] == ENDS && states[3] == ENDS;
}
