#include "core/ops/tags/cells.h"

#include <float.h>
#include <math.h>

enum {
    MOST_FAULTS = 6 /* border cells that are no darker than the margin beside them */
};

/* The point at `along` on a side of the unit square, `inset` towards its middle. */
static tsr_position side_point(int32_t side, float along, float inset)
{
    const float across = side & 2 ? 1 - inset : inset;
    return side & 1 ? (tsr_position){across, along} : (tsr_position){along, across};
}

static float sample_side(const tsr_quad_map *map, int32_t side, float along, float inset)
{
    const tsr_position point = side_point(side, along, inset);
    return tsr_map_sample(map, point.x, point.y);
}

/* For a margin that the frame cuts off: the picture's nearest pixel. */
static float sample_at_frame(const tsr_quad_map *map, const tsr_layer *picture, tsr_position point)
{
    point = tsr_from_layer(map->layer, tsr_map_point(map, point.x, point.y));
    const float x = fminf(fmaxf(point.x, 0), (float)(picture->width - 1));
    const float y = fminf(fmaxf(point.y, 0), (float)(picture->height - 1));
    return tsr_layer_row(picture, (int32_t)y)[(int32_t)x];
}

bool tsr_may_be_tag(const tsr_quad_map *map, float min_contrast)
{
    float black = 0, white = 0, lightest = 0;
    for (int32_t side = 0; side < 4; side++) {
        const float inside = sample_side(map, side, 0.5f, 0.07f);
        float outside = sample_side(map, side, 0.5f, -0.07f);
        if (outside < 0)
            outside = sample_side(map, side, 0.5f, 0);
        if (inside < 0)
            return false;
        black += 0.25f * inside;
        white += 0.25f * outside;
    }
    if (white - black < 0.4f * min_contrast)
        return false;
    const float light = black + 0.4f * (white - black);
    for (int32_t i = 0; i < 16 && lightest < light; i++) {
        const int32_t x = i % 4, y = i / 4;
        lightest = tsr_map_sample(map, 0.26f + 0.16f * (float)x, 0.26f + 0.16f * (float)y);
    }
    return lightest >= light;
}

/* Cell `along` of a side, in the margin (ring 0) or the border (ring 1). */
static float *ring_cell(tsr_cells *cells, int32_t ring, int32_t side, int32_t along)
{
    const int32_t across = side & 2 ? cells->side + 1 - ring : ring;
    return side & 1 ? &cells->levels[along][across] : &cells->levels[across][along];
}

/* Samples the border and the margin of a side, and gives how many of their pairs are the wrong way
 * round. Margins are often narrower than a cell, so they are also tried close to the border. */
static int32_t sample_rings(tsr_cells *cells, const tsr_layer *picture, int32_t side, bool is_large)
{
    const float cell = 1 / (float)cells->side;
    int32_t faults = 0;
    for (int32_t i = 1; i <= cells->side; i++) {
        const float along = ((float)i - 0.5f) * cell;
        const float black = sample_side(&cells->map, side, along, 0.5f * cell);
        float white = sample_side(&cells->map, side, along, -0.5f * cell);
        if (white < 0)
            white = sample_at_frame(&cells->map, picture, side_point(side, along, -0.5f * cell));
        else if (is_large)
            white = fmaxf(white, sample_side(&cells->map, side, along, -0.25f * cell));
        faults += white <= black || black < 0;
        *ring_cell(cells, 0, side, i) = white > black ? white : -1;
        *ring_cell(cells, 1, side, i) = black;
    }
    return faults;
}

/* Fits a plane through the means of a ring's four sides. Gives the highest level of the ring times
 * `sign`, without the cells that were not seen. */
static float fit_ring(tsr_cells *cells, int32_t ring, float sign, tsr_plane_fit *plane)
{
    float means[4], extreme = -FLT_MAX;
    for (int32_t side = 0; side < 4; side++) {
        float sum = 0, count = 0;
        for (int32_t i = 1; i <= cells->side; i++) {
            const float level = *ring_cell(cells, ring, side, i);
            if (level < 0)
                continue;
            sum += level;
            count++;
            extreme = level * sign > extreme ? level * sign : extreme;
        }
        means[side] = count > 0 ? sum / count : 0;
    }
    const float span = (float)(cells->side + 1 - 2 * ring);
    *plane = (tsr_plane_fit){0.25f * (means[0] + means[1] + means[2] + means[3]),
                             (means[3] - means[1]) / span, (means[2] - means[0]) / span};
    return extreme * sign;
}

bool tsr_sample_cells(const tsr_layers *layers, const tsr_quad *quad, int32_t side,
                      float min_contrast, tsr_cells *cells)
{
    const float pixels = tsr_quad_least_depth(quad) / (float)side;
    cells->map = tsr_map_quad(quad, tsr_layer_for(layers, pixels, 2.5f));
    cells->side = side;
    int32_t faults = 0;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t here = sample_rings(cells, layers->each, i, pixels >= 4);
        faults += here;
        if (2 * here > side || faults > MOST_FAULTS)
            return false;
    }
    cells->even.saturates = false;
    cells->shaded = (tsr_lighting){{fit_ring(cells, 1, 1, &cells->even.black), 0, 0},
                                   {fit_ring(cells, 0, -1, &cells->even.white), 0, 0},
                                   true};
    if (cells->even.white.middle - cells->even.black.middle < 0.5f * min_contrast)
        return false;
    const float cell = 1 / (float)side;
    for (int32_t y = 2; y < side; y++)
        for (int32_t x = 2; x < side; x++)
            cells->levels[y][x] =
                tsr_map_sample(&cells->map, ((float)x - 0.5f) * cell, ((float)y - 0.5f) * cell);
    return true;
}

tsr_pattern tsr_pattern_of(uint64_t code, int32_t side)
{
    tsr_pattern pattern = {0, side};
    for (int32_t y = 0; y < side; y++)
        pattern.black |= ((UINT64_C(1) << side) - 1) << 8 * y;
    for (int32_t y = side - 2; y > 0; y--)
        for (int32_t x = side - 2; x > 0; x--, code >>= 1)
            pattern.black ^= (code & 1) << (8 * y + x);
    return pattern;
}

bool tsr_is_crisp(const tsr_cells *cells, const tsr_pattern *pattern)
{
    for (int32_t y = 1; y <= cells->side; y++)
        for (int32_t x = 1; x <= cells->side; x++) {
            const float share =
                tsr_whiteness(cells, &cells->even, (float)x, (float)y, cells->levels[y][x]);
            if (tsr_is_black(pattern, x - 1, y - 1) ? share > 0.12f : share < 1 - 0.15f)
                return false;
        }
    return true;
}

/* Each quarter of a cell is sampled. Whatever the blur, quarters should be alike if their own cell
 * and the two beside them have the same colours. */
float tsr_misfit(const tsr_cells *cells, const tsr_lighting *lighting, const tsr_pattern *pattern)
{
    const int32_t side = cells->side;
    float sums[8] = {0}, counts[8] = {0}, squares = 0;
    for (int32_t row = 2; row < 2 * side + 2; row++)
        for (int32_t column = 2; column < 2 * side + 2; column++) {
            const int32_t x = column / 2 - 1, y = row / 2 - 1;
            const int32_t kind = tsr_is_black(pattern, x, y) * 4 +
                                 tsr_is_black(pattern, x + column % 2 * 2 - 1, y) * 2 +
                                 tsr_is_black(pattern, x, y + row % 2 * 2 - 1);
            const float u = 0.5f * (float)column - 0.75f, v = 0.5f * (float)row - 0.75f;
            const float level = tsr_map_sample(&cells->map, u / (float)side, v / (float)side);
            const float share = tsr_whiteness(cells, lighting, u + 0.5f, v + 0.5f, level);
            sums[kind] += share;
            counts[kind]++;
            squares += share * share;
        }
    float total = 0, explained = 0;
    for (int32_t kind = 0; kind < 8; kind++) {
        total += sums[kind];
        explained += counts[kind] > 0 ? sums[kind] * sums[kind] / counts[kind] : 0;
    }
    const float between = explained - total * total / (float)(4 * side * side);
    return between > 0 ? (squares - explained) / between : FLT_MAX;
}
