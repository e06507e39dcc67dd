/* Each quarter of a cell is sampled, and compared with the pattern under a separable blur. */
#include "core/ops/tags/pattern.h"

#include "core/ops/fitting/algebra.h"

#include <math.h>

enum {
    TAPS = 5, /* the cells that reach a sample, along one axis */
    REACH = TAPS / 2,
    MOST_CELLS = TSR_TAG_GRID_SIDE - 2,
    COLUMNS = MOST_CELLS + 2 * REACH
};

/* In cells. With less blur the samples would not feel an edge, and more would need more taps. */
#define LEAST_BLUR 0.25f
#define MOST_BLUR 0.9f

/* A level is a linear sum of these terms. The shifts and the blurs come out times the contrast. */
enum {
    BLACK = 0,    /* a plane: 1, x, y */
    CONTRAST = 3, /* a plane */
    BLUR = 6,     /* half the change of each sigma squared */
    SHIFT_X = 8,  /* a plane; with the next two, a small homography */
    SHIFT_Y = 11,
    KEYSTONE = 14,
    TERMS = TSR_TAG_TERMS,
    LEVEL = TERMS /* what was seen follows them */
};

/* A blurred function of one coordinate, with two derivatives. */
typedef struct profile {
    float value, slope, bend;
} profile;

/* For the two samples of a cell, along one axis. */
typedef struct taps {
    profile each[2][TAPS];
} taps;

/* A step at 0. The blur is a quadratic B-spline, which is close to a Gaussian. */
static profile blurred_step(float place, float sigma)
{
    const float rate = 0.5f / sigma, t = fabsf(place) * rate, sign = place < 0 ? -1 : 1;
    const float rest = t < 1.5f ? 1.5f - t : 0;
    const profile half = t < 0.5f
                             ? (profile){t * (0.75f - t * t / 3), 0.75f - t * t, -2 * t}
                             : (profile){0.5f - rest * rest * rest / 6, 0.5f * rest * rest, -rest};
    return (profile){0.5f + sign * half.value, half.slope * rate, sign * half.bend * rate * rate};
}

static taps taps_of(float sigma)
{
    taps result;
    for (int32_t half = 0; half < 2; half++) {
        profile from = {1, 0, 0};
        for (int32_t i = 0; i < TAPS; i++) {
            const float place = 0.25f + 0.5f * (float)half - (float)(i + 1 - REACH);
            const profile to = i + 1 < TAPS ? blurred_step(place, sigma) : (profile){0, 0, 0};
            result.each[half][i] =
                (profile){from.value - to.value, from.slope - to.slope, from.bend - to.bend};
            from = to;
        }
    }
    return result;
}

/* Blurs the pattern vertically, for a row of samples. Beyond the black square it is white. */
static void blur_columns(const tsr_pattern *pattern, const taps *down, int32_t row,
                         profile *columns)
{
    for (int32_t x = 0; x < COLUMNS; x++) {
        profile sum = {1, 0, 0};
        for (int32_t i = 0; i < TAPS; i++) {
            if (!tsr_is_black(pattern, x - REACH, row / 2 + i - REACH))
                continue;
            const profile *tap = &down->each[row % 2][i];
            sum = (profile){sum.value - tap->value, sum.slope - tap->slope, sum.bend - tap->bend};
        }
        columns[x] = sum;
    }
}

/* (x, y) is from the middle of the tag, in cells. */
static tsr_tag_sample describe(const profile *columns, const profile *across, float x, float y,
                               float level)
{
    float white = 0, dx = 0, dy = 0, dxx = 0, dyy = 0;
    for (int32_t i = 0; i < TAPS; i++) {
        white += across[i].value * columns[i].value;
        dx += across[i].slope * columns[i].value;
        dxx += across[i].bend * columns[i].value;
        dy += across[i].value * columns[i].slope;
        dyy += across[i].value * columns[i].bend;
    }
    const float outward = dx * x + dy * y;
    return (tsr_tag_sample){{1, x, y, white, white * x, white * y, dxx, dyy, dx, dx * x, dx * y, dy,
                             dy * x, dy * y, outward * x, outward * y, level}};
}

static void sample_pattern(const tsr_tags_kernels *kernels, const tsr_quad_map *map,
                           const tsr_pattern *pattern, const float blurs[2],
                           tsr_tag_equations *system)
{
    const taps across = taps_of(blurs[0]), down = taps_of(blurs[1]);
    const float side = (float)pattern->side;
    for (int32_t row = 0; row < 2 * pattern->side; row++) {
        profile columns[COLUMNS];
        tsr_tag_sample samples[2 * MOST_CELLS];
        size_t count = 0;
        blur_columns(pattern, &down, row, columns);
        for (int32_t column = 0; column < 2 * pattern->side; column++) {
            const float x = 0.5f * (float)column + 0.25f, y = 0.5f * (float)row + 0.25f;
            const float level = tsr_map_sample(map, x / side, y / side);
            if (level >= 0)
                samples[count++] = describe(columns + column / 2, across.each[column % 2],
                                            x - 0.5f * side, y - 0.5f * side, level);
        }
        kernels->add_products(samples, system, count);
    }
}

static bool solve(const tsr_tag_equations *system, float solution[TERMS])
{
    double matrix[TERMS * TERMS], values[TERMS];
    for (int32_t i = 0; i < TERMS; i++) {
        values[i] = (double)system->products[LEVEL][i];
        for (int32_t j = 0; j <= i; j++)
            matrix[i * TERMS + j] = (double)system->products[i][j];
    }
    if (!tsr_cholesky(matrix, TERMS))
        return false;
    tsr_cholesky_solve(matrix, TERMS, values);
    for (int32_t i = 0; i < TERMS; i++)
        solution[i] = (float)(values[i] / values[CONTRAST]);
    return values[CONTRAST] > 0;
}

static tsr_position shift_at(const float solution[TERMS], float x, float y)
{
    const float *a = solution + SHIFT_X, *b = solution + SHIFT_Y, *k = solution + KEYSTONE;
    const float keystone = k[0] * x + k[1] * y;
    return (tsr_position){a[0] + a[1] * x + a[2] * y + keystone * x,
                          b[0] + b[1] * x + b[2] * y + keystone * y};
}

bool tsr_fit_pattern(const tsr_tags_kernels *kernels, const tsr_layers *layers,
                     const tsr_pattern *pattern, tsr_pattern_fit *fit)
{
    const float side = (float)pattern->side, depth = tsr_quad_least_depth(&fit->quad);
    const tsr_quad_map map = tsr_map_quad(&fit->quad, tsr_layer_for(layers, depth / side, 2));
    tsr_tag_equations system = {0};
    float solution[TERMS];
    sample_pattern(kernels, &map, pattern, fit->blurs, &system);
    if (!solve(&system, solution))
        return false;

    tsr_pattern_fit next = {.quad = fit->quad};
    for (int32_t i = 0; i < 4; i++) {
        const float u = (float)(i == 1 || i == 2), v = (float)(i >= 2);
        const tsr_position shift = shift_at(solution, (u - 0.5f) * side, (v - 0.5f) * side);
        next.step = fmaxf(next.step, tsr_length2f(shift));
        next.quad.corners[i] =
            tsr_from_layer(map.layer, tsr_map_point(&map, u - shift.x / side, v - shift.y / side));
    }
    for (int32_t i = 0; i < 2; i++) {
        const float blur = fit->blurs[i] + solution[BLUR + i] / fit->blurs[i];
        next.blurs[i] = fminf(fmaxf(blur, LEAST_BLUR), fminf(1.5f * fit->blurs[i], MOST_BLUR));
    }
    if (!(next.step < 3) || !tsr_quad_is_plausible(&next.quad, 0.6f * depth))
        return false;
    *fit = next;
    return true;
}
