/* Finds the classes that may win in each cell of the colour cube.
 *
 * The work is done in the cells' coordinates t = (green, red - green, blue - green), where a cell
 * is a box. A class is ruled out of a box only if the best class at its centre provably beats it
 * all over the box. Boxes are halved from large ones down, each passing on only its survivors, so
 * time goes only into the borders between classes. */
#include "core/ops/color/classify_model.h"

#include "core/base/common.h"

#include <math.h>
#include <string.h>

/* A class must lose by this factor: costs are at least 1, and in float within 1e-3 of these. */
#define MARGIN (1 + 1.0 / 256)

/* A box of level n is 2^n cells a side; one of the top level spans all of green. */
enum {
    TOP_LEVEL = 4,
    CELL_COLORS = TSR_CELL_LENGTH * TSR_CELL_WIDTH * TSR_CELL_WIDTH,
    SHARPENED_CANDIDATES = 4096 /* in all cells together: about a million costs to compute */
};

/* The cost is offset + (t - mean)' curvature (t - mean). */
typedef struct quadratic {
    double mean[3];
    double curvature[3][3];
    double offset;
    double reach[TOP_LEVEL + 1]; /* the distance from a box's centre to its farthest corner */
} quadratic;

typedef struct search {
    quadratic classes[TSR_MAX_CLASSES];
    double half_sides[TOP_LEVEL + 1][3]; /* from a box's centre to its outermost colours */
    uint32_t *candidates;
} search;

typedef struct box {
    int32_t first[3];
    int32_t level;
} box;

/* A class as seen from the centre of a box. */
typedef struct local_cost {
    const quadratic *class;
    double cost;
    double half_slope[3];
} local_cost;

static int32_t side_of(int32_t level, int32_t axis)
{
    return (axis == 0 ? TSR_CELL_LENGTH : TSR_CELL_WIDTH) << level;
}

static double reach_of(const quadratic *class, const double half_sides[3])
{
    double most = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        const double t[3] = {half_sides[0], corner & 1 ? half_sides[1] : -half_sides[1],
                             corner & 2 ? half_sides[2] : -half_sides[2]};
        double squared = 0;
        for (int32_t i = 0; i < 9; i++)
            squared += t[i / 3] * class->curvature[i / 3][i % 3] * t[i % 3];
        most = fmax(most, squared);
    }
    return sqrt(most);
}

static quadratic quadratic_of(const tsr_gaussian *gaussian, const search *state)
{
    const double *mean = gaussian->mean;
    quadratic result = {.mean = {mean[1], mean[0] - mean[1], mean[2] - mean[1]},
                        .offset = gaussian->offset};
    for (int32_t k = 0; k < 3; k++) {
        const double *w = gaussian->whitening[k];
        const double row[3] = {w[0] + w[1] + w[2], w[0], w[2]};
        for (int32_t i = 0; i < 9; i++)
            result.curvature[i / 3][i % 3] += row[i / 3] * row[i % 3];
    }
    for (int32_t level = 0; level <= TOP_LEVEL; level++)
        result.reach[level] = reach_of(&result, state->half_sides[level]);
    return result;
}

static local_cost cost_at(const quadratic *class, const double t[3])
{
    const double e[3] = {t[0] - class->mean[0], t[1] - class->mean[1], t[2] - class->mean[2]};
    local_cost result = {.class = class, .cost = class->offset};
    TSR_UNROLL
    for (int32_t i = 0; i < 3; i++) {
        const double *row = class->curvature[i];
        result.half_slope[i] = row[0] * e[0] + row[1] * e[1] + row[2] * e[2];
        result.cost += result.half_slope[i] * e[i];
    }
    return result;
}

/* The rival's cost less the best's is a quadratic, bounded here term by term. This is the sharper
 * test where the two have like shapes, whose slopes and curvatures cancel. */
static bool loses_by_difference(const local_cost *rival, const local_cost *best, const double h[3])
{
    double least = rival->cost - MARGIN * best->cost;
    TSR_UNROLL
    for (int32_t i = 0; i < 3; i++) {
        const int32_t j = (i + 1) % 3;
        const double *ours = rival->class->curvature[i], *theirs = best->class->curvature[i];
        const double fall = fabs(rival->half_slope[i] - MARGIN * best->half_slope[i]);
        const double bend = ours[i] - MARGIN * theirs[i];
        /* The lowest of bend * x^2 - 2 * fall * x for x up to h. */
        least += fall < bend * h[i] ? -fall * fall / bend : (bend * h[i] - 2 * fall) * h[i];
        least -= 2 * fabs(ours[j] - MARGIN * theirs[j]) * h[i] * h[j];
    }
    return least > 0;
}

/* The most that the slope alone adds to or takes from the cost within the box, halved. */
static double half_swing(const local_cost *local, const double h[3])
{
    return fabs(local->half_slope[0]) * h[0] + fabs(local->half_slope[1]) * h[1] +
           fabs(local->half_slope[2]) * h[2];
}

/* A distance d is convex, so within the box it stays above its tangent, d - half_swing / d. This is
 * the sharper test for a tight rival. */
static bool stays_above(const local_cost *rival, double ceiling, const double h[3])
{
    const double room = ceiling - rival->class->offset;
    const double squared = rival->cost - rival->class->offset;
    const double nearest = squared - half_swing(rival, h);
    return room < 0 || (nearest > 0 && nearest * nearest > room * squared);
}

static uint32_t survivors_in(const search *state, box region, uint32_t classes)
{
    const double *h = state->half_sides[region.level];
    const double centre[3] = {region.first[0] + h[0], region.first[1] + h[1],
                              region.first[2] + h[2]};
    local_cost costs[TSR_MAX_CLASSES];
    const local_cost *best = NULL;
    for (uint32_t left = classes; left; left &= left - 1) {
        const int32_t i = __builtin_ctz(left);
        costs[i] = cost_at(&state->classes[i], centre);
        if (!best || costs[i].cost < best->cost)
            best = &costs[i];
    }
    if (!best)
        return classes;
    const double reach = best->class->reach[region.level];
    const double ceiling = MARGIN * (best->cost + 2 * half_swing(best, h) + reach * reach);
    for (uint32_t left = classes; left; left &= left - 1) {
        const int32_t i = __builtin_ctz(left);
        if (&costs[i] != best &&
            (stays_above(&costs[i], ceiling, h) || loses_by_difference(&costs[i], best, h)))
            classes &= ~(UINT32_C(1) << i);
    }
    return classes;
}

/* Whether some green of the box gives a red and a blue from 0 to 255. */
static bool holds_a_color(box region)
{
    int32_t low = region.first[0];
    int32_t high = low + side_of(region.level, 0) - 1;
    for (int32_t axis = 1; axis < 3; axis++) {
        low = tsr_max(low, 1 - region.first[axis] - side_of(region.level, axis));
        high = tsr_min(high, UINT8_MAX - region.first[axis]);
    }
    return low <= high;
}

static void fill_box(uint32_t *candidates, box region, uint32_t classes)
{
    const int32_t *t = region.first;
    const int32_t cells = 1 << region.level;
    for (int32_t i = 0; i < cells * cells; i++) {
        const int32_t redness = t[1] + (i >> region.level) * TSR_CELL_WIDTH;
        const int32_t blueness = t[2] + (i & (cells - 1)) * TSR_CELL_WIDTH;
        /* Cells along green lie side by side. Those outside the cube stand for other colours. */
        uint32_t *column = candidates + tsr_color_cell((uint32_t)redness, 0, (uint32_t)blueness);
        const int32_t low = tsr_max(t[0], 1 - TSR_CELL_WIDTH - tsr_min(redness, blueness));
        const int32_t high =
            tsr_min(t[0] + side_of(region.level, 0) - 1, UINT8_MAX - tsr_max(redness, blueness));
        for (int32_t k = low / TSR_CELL_LENGTH; low <= high && k <= high / TSR_CELL_LENGTH; k++)
            column[k] |= classes;
    }
}

static void search_box(const search *state, box region, uint32_t classes)
{
    if (!holds_a_color(region))
        return;
    classes = survivors_in(state, region, classes);
    if (region.level == 0 || !(classes & (classes - 1))) {
        fill_box(state->candidates, region, classes);
        return;
    }
    for (int32_t octant = 0; octant < 8; octant++) {
        box part = {.level = region.level - 1};
        for (int32_t axis = 0; axis < 3; axis++)
            part.first[axis] =
                region.first[axis] + (octant >> axis & 1) * side_of(part.level, axis);
        search_box(state, part, classes);
    }
}

void tsr_find_candidates(const tsr_gaussian *classes, int32_t count, uint32_t *candidates)
{
    search state = {.candidates = candidates};
    for (int32_t level = 0; level <= TOP_LEVEL; level++)
        for (int32_t axis = 0; axis < 3; axis++)
            state.half_sides[level][axis] = (side_of(level, axis) - 1) / 2.0;
    for (int32_t i = 0; i < count; i++)
        state.classes[i] = quadratic_of(&classes[i], &state);

    memset(candidates, 0, TSR_CELL_COUNT * sizeof *candidates);
    const int32_t step = side_of(TOP_LEVEL, 1);
    const uint32_t all = UINT32_MAX >> (TSR_MAX_CLASSES - count);
    for (int32_t red = -256; red < 256; red += step)
        for (int32_t blue = -256; blue < 256; blue += step)
            search_box(&state, (box){{0, red, blue}, TOP_LEVEL}, all);
}

static uint32_t winners_in(const tsr_classify_kernels *kernels, const tsr_classifier *classifier,
                           uint32_t cell)
{
    uint8_t colors[CELL_COLORS][3];
    uint8_t(*color)[3] = colors;
    for (uint32_t green = cell % 16 * TSR_CELL_LENGTH, k = 0; k < TSR_CELL_LENGTH; k++, green++) {
        TSR_UNROLL
        for (uint32_t i = 0; i < TSR_CELL_WIDTH * TSR_CELL_WIDTH; i++, color++) {
            (*color)[0] = (uint8_t)(green + (cell >> 8 & 0xFC) + i / TSR_CELL_WIDTH);
            (*color)[1] = (uint8_t)green;
            (*color)[2] = (uint8_t)(green + (cell >> 2 & 0xFC) + i % TSR_CELL_WIDTH);
        }
    }
    uint8_t labels[CELL_COLORS];
    kernels->label(classifier, NULL, (const uint8_t *)colors, (tsr_color_order){3, false}, labels,
                   CELL_COLORS);
    uint32_t winners = 0;
    for (size_t i = 0; i < CELL_COLORS; i++)
        winners |= UINT32_C(1) << labels[i];
    return winners;
}

/* Bounds are loosest where classes crowd, and that is where a picture's colours are. */
void tsr_sharpen_candidates(const tsr_classify_kernels *kernels, tsr_classifier *classifier)
{
    uint32_t *candidates = classifier->candidates;
    int32_t work[TSR_MAX_CLASSES + 1] = {0}; /* by the count of a cell's candidates */
    for (uint32_t cell = 0; cell < TSR_CELL_COUNT; cell++) {
        const int32_t count = __builtin_popcount(candidates[cell]);
        work[count] += count;
    }
    /* Between two classes the bounds leave little to gain. */
    work[1] = work[2] = 0;
    for (int32_t count = TSR_MAX_CLASSES, left = SHARPENED_CANDIDATES; count > 2; count--) {
        work[count] = tsr_min(work[count], left);
        left -= work[count];
    }
    for (uint32_t cell = 0; cell < TSR_CELL_COUNT; cell++) {
        const int32_t count = __builtin_popcount(candidates[cell]);
        if (work[count] > 0) {
            work[count] -= count;
            candidates[cell] = winners_in(kernels, classifier, cell);
        }
    }
}
