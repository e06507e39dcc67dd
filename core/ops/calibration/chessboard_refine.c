/* Corners to a fraction of a pixel. A chessboard's corner looks the same after half a turn,
 * whatever the tilt, the blur and the exposure, so each moves to where the picture is most nearly
 * so. */
#include "core/ops/calibration/chessboard.h"
#include "core/ops/fitting/algebra.h"

enum {
    MOST_RADIUS = 10, /* of the window along each of the board's axes, in pixels of its level */
    MOST_REACH = 15,  /* the same along x or y */
    PATCH = 2 * (MOST_REACH + 1) + 1,
    PITCH = PATCH + 3, /* of its rows, which are filled by whole vectors */
    UNKNOWNS = 4,      /* the shift, and the gradient of the light */
    MOST_STEPS = 12,
    MOST_PROFILE_STEPS = 16
};

static const float window_share = 0.45f; /* of a square */
static const float least_radius = 3;
static const float clean_asymmetry = 0.008f;
static const float doubtful_asymmetry = 0.04f;
static const float most_asymmetry = 0.3f;

typedef struct refinement {
    float least_width; /* of a square, for a coarser level to be used */
    float precision;   /* the step that ends it */
    bool is_final;
} refinement;

/* The first pass works on a coarser level, which draws a corner in from farther away. The bending
 * of the edges by the lens is known only once the corners nearly are. */
static const refinement passes[] = {{10, 0.5f, false}, {18, 0.02f, true}};

/* The point a, b squares from a corner is at a u + b v + a^2 bend_u + b^2 bend_v from it. */
typedef struct corner_shape {
    tsr_position u, v, bend_u, bend_v;
} corner_shape;

typedef struct corner_fit {
    tsr_position shift;
    /* The squared differences of opposite pixels that are left, over the part of their sums that
     * has the shape of a saddle. So it is high in noise, and beside a plain edge too. */
    float asymmetry;
} corner_fit;

/* The parabola through the three nearest corners of a line of the grid. `place` is the middle
 * one's, counted from the corner. */
static void fit_line(const tsr_board_grid *grid, int32_t i, int32_t j, int32_t step_i,
                     int32_t place, tsr_position *tangent, tsr_position *bend)
{
    tsr_position line[3];
    for (int32_t k = 0; k < 3; k++) {
        const int32_t offset = place + k - 1;
        line[k] = tsr_grid_at(grid, i + offset * step_i, j + offset * (1 - step_i))->at;
    }
    *bend = tsr_subtract2f(tsr_scale2f(tsr_add_scaled2f(line[0], 1, line[2]), 0.5f), line[1]);
    *tangent =
        tsr_add_scaled2f(tsr_scale2f(tsr_subtract2f(line[2], line[0]), 0.5f), (float)-place, *bend);
}

static corner_shape shape_at(const tsr_board_grid *grid, int32_t i, int32_t j)
{
    const tsr_window window = grid->window;
    corner_shape shape;
    fit_line(grid, i, j, 1, (i == window.x0) - (i == window.x1 - 1), &shape.u, &shape.bend_u);
    fit_line(grid, i, j, 0, (j == window.y0) - (j == window.y1 - 1), &shape.v, &shape.bend_v);
    return shape;
}

/* Rescales an axis so that it ends at the rim of the window, in pixels of the level. */
static void scale_axis(tsr_position *axis, tsr_position *bend, float scale, float share)
{
    const float length = tsr_length2f(*axis) * scale;
    if (share * length > MOST_RADIUS)
        share = MOST_RADIUS / length;
    if (share * length < least_radius)
        share = least_radius / length;
    *axis = tsr_scale2f(*axis, scale * share);
    *bend = tsr_scale2f(*bend, scale * share * share);
}

/* A quadratic B-spline smooths alike at every fraction, where bilinear weights would draw corners
 * towards the middle between pixels. */
static void spline_weights(float offset, float weights[3])
{
    weights[0] = 0.5f * (0.5f - offset) * (0.5f - offset);
    weights[1] = 0.75f - offset * offset;
    weights[2] = 0.5f * (0.5f + offset) * (0.5f + offset);
}

TSR_INLINE void weigh(const float weights[3], const float *first, const float *second,
                      const float *third, float *restrict result, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        result[i] = weights[0] * first[i] + weights[1] * second[i] + weights[2] * third[i];
}

/* The pixels at whole steps from `at`, up to the reaches, around the middle of the patch. */
static void resample(const tsr_image *image, tsr_position at, int32_t reach_x, int32_t reach_y,
                     float patch[PATCH][PITCH])
{
    const int32_t x = (int32_t)(at.x + 0.5f);
    const int32_t y = (int32_t)(at.y + 0.5f);
    float across[3];
    float down[3];
    spline_weights(at.x - (float)x, across);
    spline_weights(at.y - (float)y, down);
    /* Each step has a loop of its own, which the compiler can turn into vectors. */
    const int32_t width = 2 * reach_x + 1;
    float levels[4][PITCH] = {{0}}; /* a ring of rows */
    float columns[PITCH + 2] = {0};
    for (int32_t j = -2; j <= 2 * reach_y; j++) {
        const uint8_t *row = tsr_row(tsr_iterate(image), y - reach_y + 1 + j);
        for (int32_t i = 0; i < width + 2; i++)
            levels[(j + 2) & 3][i] = (float)row[x - reach_x - 1 + i];
        if (j < 0)
            continue;
        weigh(down, levels[j & 3], levels[(j + 1) & 3], levels[(j + 2) & 3], columns,
              tsr_round_up(width + 2, 4));
        weigh(across, columns, columns + 1, columns + 2,
              &patch[PATCH / 2 - reach_y + j][PATCH / 2 - reach_x], tsr_round_up(width, 4));
    }
}

/* How far the window goes along x or y, if the spline and the gradient are to stay in the image. */
static int32_t reach_of(float u, float v, float at, int32_t side)
{
    const int32_t middle = (int32_t)(at + 0.5f);
    return tsr_min(tsr_min((int32_t)sqrtf(u * u + v * v), MOST_REACH),
                   tsr_min(middle, side - 1 - middle) - 2);
}

/* The lower triangle of the normal equations, with the residual as a last unknown. */
typedef float moments[UNKNOWNS + 1][UNKNOWNS + 1];

static bool solve(moments sums, float spread, corner_fit *fit)
{
    double matrix[UNKNOWNS * UNKNOWNS] = {0};
    double solution[UNKNOWNS];
    for (int32_t row = 0; row < UNKNOWNS; row++) {
        for (int32_t column = 0; column <= row; column++)
            matrix[row * UNKNOWNS + column] = (double)sums[row][column];
        solution[row] = (double)sums[UNKNOWNS][row];
    }
    if (!(spread > 0) || !tsr_cholesky(matrix, UNKNOWNS))
        return false;
    tsr_cholesky_solve(matrix, UNKNOWNS, solution);
    float left = sums[UNKNOWNS][UNKNOWNS];
    for (int32_t row = 0; row < UNKNOWNS; row++)
        left -= (float)solution[row] * sums[UNKNOWNS][row];
    *fit = (corner_fit){{(float)-solution[0], (float)-solution[1]}, left / spread};
    return true;
}

/* One step of Gauss-Newton on the differences between opposite pixels of the window. */
static bool fit_corner(const tsr_image *image, tsr_position at, const corner_shape *window,
                       corner_fit *fit)
{
    if (!tsr_is_within_margin(image, at, 0))
        return false;
    const int32_t reach_x = reach_of(window->u.x, window->v.x, at.x, image->width);
    const int32_t reach_y = reach_of(window->u.y, window->v.y, at.y, image->height);
    if (reach_x < 1 || reach_y < 1)
        return false;
    float patch[PATCH][PITCH];
    resample(image, at, reach_x + 1, reach_y + 1, patch);
    const float inverse = 1 / tsr_cross2f(window->u, window->v);
    const tsr_position u = tsr_scale2f(window->u, inverse);
    const tsr_position v = tsr_scale2f(window->v, inverse);
    const float *middle = &patch[0][0] + PATCH / 2 * (PITCH + 1);
    moments sums = {{0}};
    float total = 0;
    float match = 0, norm = 0; /* the sums of saddle * light and saddle * saddle */
    for (int32_t y = 0; y <= reach_y; y++)
        for (int32_t x = y ? -reach_x : 1; x <= reach_x; x++) {
            const tsr_position offset = {(float)x, (float)y};
            const float a = tsr_cross2f(offset, v), b = tsr_cross2f(u, offset);
            const float aa = a * a, bb = b * b;
            const float weight = 1 - aa - bb;
            if (!(weight > 0))
                continue;
            const float *here = middle + y * PITCH + x;
            const float *there = middle - y * PITCH - x;
            const tsr_position slope = {
                0.5f * (here[1] - here[-1] - there[1] + there[-1]),
                0.5f * (here[PITCH] - here[-PITCH] - there[PITCH] + there[-PITCH])};
            const tsr_position bend =
                tsr_add_scaled2f(tsr_scale2f(window->bend_u, aa), bb, window->bend_v);
            const float light = *here + *there;
            const float terms[] = {slope.x, slope.y, light * offset.x, light * offset.y,
                                   *here - *there + tsr_dot2f(slope, bend)};
            TSR_UNROLL
            for (int32_t row = 0; row <= UNKNOWNS; row++) {
                TSR_UNROLL
                for (int32_t column = 0; column <= row; column++)
                    sums[row][column] += weight * terms[row] * terms[column];
            }
            total += weight;
            match += weight * a * b * (light - 2 * *middle);
            norm += weight * aa * bb;
        }
    /* The unknowns take up part of the differences, which counts in a small window. */
    const float freedom = 1 - 0.6f * UNKNOWNS / total;
    return freedom > 0 && norm > 0 && solve(sums, freedom * match * match / norm, fit);
}

/* Gives the asymmetry, or infinity if there is no corner. */
static float refine_corner(const tsr_board_pyramid *pyramid, corner_shape shape, float share,
                           const refinement *pass, tsr_position *corner)
{
    const float width = tsr_square_width(shape.u, shape.v);
    if (!(width > 1))
        return INFINITY;
    int32_t level = tsr_level_for(pyramid, width * share / window_share, pass->least_width);
    while (level > 0 && !tsr_is_within_margin(&pyramid->levels[0], *corner, (float)(6 << level)))
        level--;
    const float scale = tsr_level_scale(level);
    scale_axis(&shape.u, &shape.bend_u, scale, share);
    scale_axis(&shape.v, &shape.bend_v, scale, share);
    const tsr_position start = tsr_scale2f(*corner, scale);
    tsr_position at = start;
    corner_fit fit;
    for (int32_t step = 0; step < MOST_STEPS; step++) {
        if (!fit_corner(&pyramid->levels[level], at, &shape, &fit))
            return INFINITY;
        at = tsr_add_scaled2f(at, 1, fit.shift);
        if (tsr_length2f(fit.shift) < pass->precision)
            break;
    }
    if (!(tsr_length2f(tsr_subtract2f(at, start)) < 0.6f * tsr_square_width(shape.u, shape.v)))
        return INFINITY;
    *corner = tsr_scale2f(at, 1 / scale);
    return fit.asymmetry;
}

/* A window that takes in something else, such as the end of a narrow outer square, a finger or the
 * edge of a shadow, is far less symmetric than a smaller one. Moves the corner if a window near
 * `start` is clearly better than `least`, and gives the asymmetry where it then is. */
static float try_windows(const tsr_board_pyramid *pyramid, corner_shape shape,
                         const refinement *pass, tsr_position start, float least,
                         tsr_position *corner)
{
    const float shares[] = {window_share, window_share / 2.5f, window_share / 5};
    for (size_t i = 0; i < TSR_COUNT_OF(shares) && least > clean_asymmetry; i++) {
        tsr_position moved = start;
        const float asymmetry = refine_corner(pyramid, shape, shares[i], pass, &moved);
        if (asymmetry < least / 4) {
            least = asymmetry;
            *corner = moved;
        }
    }
    return least;
}

/* The mean of what completes each square at the corner to a parallelogram. */
static tsr_position expected_at(const tsr_board_grid *grid, int32_t i, int32_t j)
{
    tsr_position sum = {0, 0};
    float count = 0;
    for (int32_t y = j - 1; y <= j + 1; y += 2)
        for (int32_t x = i - 1; x <= i + 1; x += 2) {
            if (x < grid->window.x0 || x >= grid->window.x1 || y < grid->window.y0 ||
                y >= grid->window.y1)
                continue;
            sum = tsr_add_scaled2f(
                tsr_add_scaled2f(sum, 1, tsr_grid_at(grid, x, j)->at), 1,
                tsr_subtract2f(tsr_grid_at(grid, i, y)->at, tsr_grid_at(grid, x, y)->at));
            count++;
        }
    return tsr_scale2f(sum, 1 / count);
}

/* The edge of a shadow can have led the search astray, so a doubtful corner gets a second start. */
static bool settle_corner(const tsr_board_pyramid *pyramid, const tsr_board_grid *grid,
                          const refinement *pass, int32_t i, int32_t j)
{
    corner_shape shape = shape_at(grid, i, j);
    if (!pass->is_final)
        shape.bend_u = shape.bend_v = (tsr_position){0, 0};
    tsr_position *corner = &tsr_grid_at(grid, i, j)->at;
    float asymmetry = try_windows(pyramid, shape, pass, *corner, INFINITY, corner);
    if (asymmetry > doubtful_asymmetry)
        asymmetry = try_windows(pyramid, shape, pass, expected_at(grid, i, j), asymmetry, corner);
    return !pass->is_final || asymmetry < most_asymmetry;
}

bool tsr_refine_grid(const tsr_board_pyramid *pyramid, const tsr_board_grid *grid)
{
    for (const refinement *pass = passes; pass < passes + TSR_COUNT_OF(passes); pass++)
        for (int32_t j = grid->window.y0; j < grid->window.y1; j++)
            for (int32_t i = grid->window.x0; i < grid->window.x1; i++)
                if (!settle_corner(pyramid, grid, pass, i, j))
                    return false;
    return true;
}

/* For a step from -1 to 1 that is blurred by a Gaussian, 1 - level^2 sums to 2.257 sigma. Two
 * profiles a little apart are multiplied in place of the square, so that their noise cancels. */
static float edge_blur(const tsr_image *source, tsr_position from, tsr_position to,
                       tsr_position across)
{
    const tsr_position along = tsr_subtract2f(to, from);
    const tsr_position unit = tsr_scale2f(along, 1 / tsr_length2f(along));
    const tsr_position normal = {-unit.y, unit.x};
    const float reach = 0.35f * fabsf(tsr_dot2f(across, normal));
    const int32_t steps = tsr_clamp((int32_t)(reach + 1), 2, MOST_PROFILE_STEPS);
    const float step = reach / (float)steps;
    float sum = 0;
    float profiles[2][2 * MOST_PROFILE_STEPS + 1] = {{0}};
    for (int32_t side = 0; side < 2; side++) {
        const tsr_position on =
            tsr_add_scaled2f(tsr_add_scaled2f(from, 0.5f, along), side ? 1 : -1, unit);
        for (int32_t k = -steps; k <= steps; k++)
            profiles[side][steps + k] =
                tsr_sample_level(source, tsr_add_scaled2f(on, (float)k * step, normal));
    }
    const float first = (profiles[0][0] + profiles[1][0]) / 2;
    const float last = (profiles[0][2 * steps] + profiles[1][2 * steps]) / 2;
    const float middle = (first + last) / 2;
    const float squared_height = (last - middle) * (last - middle) + 1e-3f;
    for (int32_t k = 1; k < 2 * steps; k++)
        sum += 1 - (profiles[0][k] - middle) * (profiles[1][k] - middle) / squared_height;
    const float blur = sum * step / 2.257f;
    return blur < 0 ? 0 : blur < reach ? blur : reach;
}

float tsr_grid_blur(const tsr_image *source, const tsr_board_grid *grid)
{
    float sums[2] = {0};
    int32_t count = 0;
    for (int32_t j = grid->window.y0; j + 1 < grid->window.y1; j++)
        for (int32_t i = grid->window.x0; i + 1 < grid->window.x1; i++, count++) {
            const tsr_position at = tsr_grid_at(grid, i, j)->at;
            const tsr_position ends[] = {tsr_grid_at(grid, i + 1, j)->at,
                                         tsr_grid_at(grid, i, j + 1)->at};
            for (int32_t axis = 0; axis < 2; axis++)
                sums[axis] += edge_blur(source, at, ends[axis], tsr_subtract2f(ends[1 - axis], at));
        }
    return (sums[0] > sums[1] ? sums[0] : sums[1]) / (float)count;
}
