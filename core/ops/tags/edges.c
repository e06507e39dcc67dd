/* A side is crossed by rows if it is steep and by columns otherwise, so nothing is interpolated. */
#include "core/ops/tags/edges.h"
#include "core/base/portable_math.h"

#include <math.h>

enum {
    SEARCH_SCANS = 7,
    BENT_SEARCH_SCANS = 12,
    MOST_SCANS = 40,
    MOST_REACH = 12,
    WIDTH_SCANS = 10, /* for measuring how wide an edge is */
    WIDTH_REACH = 3   /* at most half a cell, so that it stays clear of the next edge */
};

/* In pixels. */
#define LEAST_BEND 0.2f
#define LEAST_BENT_SIDE 28.0f

/* A side in a layer, as a function: across = middle + slope * s + bend * (1 - s * s), where s runs
 * from -1 to 1 as `along` goes from one corner to the next. */
typedef struct side {
    const tsr_layer *layer;
    bool is_steep;      /* `along` is y */
    int32_t outward;    /* the sign of the way out, in `across` */
    float centre, half; /* of `along`; `half` has a sign */
    float middle, slope, bend;
    float secant; /* pixels across for each pixel at a right angle to the side */
    float depth;  /* of the quad, in pixels across */
} side;

/* How far the edge is from the side, in `across`. */
typedef struct crossing {
    float s, offset, weight;
} crossing;

/* Pixels in the order from inside to outside. */
typedef struct scan {
    const uint8_t *nearest; /* the last before the side */
    ptrdiff_t step;
    int32_t inside, outside; /* how many steps stay in the picture */
    float s;
    float phase; /* of the side, from the middle between `nearest` and the next */
} scan;

static float clamp(float value, float low, float high)
{
    return value > low ? tsr_fminf(value, high) : low;
}

static side side_of(const tsr_layer *layer, const tsr_quad *quad, int32_t index)
{
    tsr_position from = tsr_to_layer(layer, quad->corners[index]);
    tsr_position to = tsr_to_layer(layer, quad->corners[(index + 1) & 3]);
    const tsr_position step = tsr_subtract2f(to, from);
    side result = {layer, .is_steep = fabsf(step.y) > fabsf(step.x)};
    result.outward = (result.is_steep ? step.y > 0 : step.x < 0) ? 1 : -1;
    if (result.is_steep) {
        from = (tsr_position){from.y, from.x};
        to = (tsr_position){to.y, to.x};
    }
    result.centre = 0.5f * (from.x + to.x);
    result.half = 0.5f * (to.x - from.x);
    result.middle = 0.5f * (from.y + to.y);
    result.slope = 0.5f * (to.y - from.y);
    result.secant = tsr_length2f(step) / fabsf(to.x - from.x);
    result.bend = quad->bulges[index] * layer->scale * result.secant * (float)result.outward;
    result.depth = tsr_quad_depth(quad, index) * layer->scale * result.secant;
    return result;
}

static float across_at(const side *line, float s)
{
    return line->middle + line->slope * s + line->bend * (1 - s * s);
}

/* Up to `most` scans, evenly spread, that keep `margin` from the corners and lie in the picture. */
static int32_t plan_scans(const side *line, float margin, int32_t most, scan *scans)
{
    const tsr_layer *layer = line->layer;
    const float length = (float)(line->is_steep ? layer->height : layer->width);
    const int32_t breadth = line->is_steep ? layer->width : layer->height;
    const float reach = fabsf(line->half) - tsr_fminf(margin, 0.4f * fabsf(line->half));
    const int32_t first = (int32_t)clamp(line->centre - reach + 1, 0, length);
    const int32_t span = (int32_t)clamp(line->centre + reach + 1, 0, length) - first;
    const int32_t wanted = tsr_min(span, most);
    const ptrdiff_t along_step = line->is_steep ? layer->stride : 1;
    const ptrdiff_t across_step = line->is_steep ? 1 : layer->stride;
    const bool rises = line->outward > 0;
    int32_t count = 0;
    for (int32_t i = 0; i < wanted; i++) {
        const int32_t along = first + (2 * i + 1) * span / (2 * wanted);
        const float s = ((float)along - line->centre) / line->half;
        const float across = clamp(across_at(line, s), -2, (float)breadth);
        if (across < -1 || across > (float)breadth - 0.01f)
            continue;
        const int32_t before = tsr_clamp((int32_t)across, 0, breadth - 2);
        const int32_t nearest = rises ? before : before + 1;
        scans[count++] = (scan){layer->pixels + along * along_step + nearest * across_step,
                                across_step * line->outward,
                                rises ? nearest : breadth - 1 - nearest,
                                rises ? breadth - 1 - nearest : nearest,
                                s,
                                (across - (float)before - 0.5f) * (float)line->outward};
    }
    return count;
}

/* How much lighter pixel i + 1 of the scan is than pixel i. */
static int32_t rise_at(const scan *line, int32_t i)
{
    return line->nearest[(i + 1) * line->step] - line->nearest[i * line->step];
}

/* The steepest rise within `reach`, where a near one is preferred. */
static crossing strongest_rise(const scan *line, int32_t reach)
{
    int32_t rises[2 * MOST_REACH + 3] = {0};
    int32_t *at = rises + MOST_REACH + 1;
    const int32_t last = tsr_min(reach + 1, line->outside - 1);
    for (int32_t i = -tsr_min(reach + 1, line->inside); i <= last; i++)
        at[i] = tsr_max(rise_at(line, i), 0);
    int32_t best = 0, best_score = 0;
    for (int32_t i = -reach; i <= reach; i++) {
        const int32_t score = (at[i - 1] + 2 * at[i] + at[i + 1]) * (2 * reach * reach + 2 - i * i);
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    const int32_t sum = at[best - 1] + at[best] + at[best + 1];
    if (sum == 0)
        return (crossing){line->s, 0, 0};
    const float centroid = (float)best + (float)(at[best + 1] - at[best - 1]) / (float)sum;
    return (crossing){line->s, centroid - line->phase, (float)sum};
}

/* A Newton step towards the place about which the rises balance, under Tukey's biweight. The sums
 * are left undivided: the offset is times the weight. */
static crossing balance_rises(const scan *line, float radius)
{
    const int32_t first = tsr_max(-(int32_t)(radius - line->phase), -line->inside);
    const int32_t last = tsr_min((int32_t)(radius + line->phase), line->outside - 1);
    const float narrowing = 1 / (radius * radius);
    crossing sums = {line->s, 0, 0};
    for (int32_t i = first; i <= last; i++) {
        const float distance = (float)i - line->phase;
        const float q = distance * distance * narrowing;
        const float weighted = (float)tsr_max(rise_at(line, i), 0) * (1 - q);
        sums.offset += weighted * (1 - q) * distance;
        sums.weight += weighted * (1 - 5 * q);
    }
    return sums;
}

/* Of the scans' mean edge: its whole rise over its steepest, in pixels. */
static float edge_width(const scan *scans, int32_t count, int32_t reach)
{
    int32_t sums[2 * MOST_REACH + 1] = {0};
    int32_t *at = sums + MOST_REACH;
    for (const scan *line = scans; line < scans + count; line += 1 + count / 12)
        for (int32_t i = -tsr_min(reach, line->inside); i <= reach && i < line->outside; i++)
            at[i] += rise_at(line, i);
    int32_t whole = 0, steepest = 1;
    for (int32_t i = -reach; i <= reach; i++) {
        whole += tsr_max(at[i], 0);
        steepest = tsr_max(steepest, at[i]);
    }
    return (float)whole / (float)steepest;
}

typedef struct curve {
    float middle, slope, bend;
} curve;

static float miss_of(curve fit, const crossing *point)
{
    return point->offset -
           (fit.middle + fit.slope * point->s + fit.bend * (1 - point->s * point->s));
}

/* Weighted least squares. The bend that results is the side's own plus the fitted one, or 0 unless
 * it is four standard errors. */
static bool fit_curve(const crossing *points, int32_t count, float own_bend, bool may_bend,
                      curve *fit)
{
    float total = 0, s = 0, b = 0, e = 0;
    int32_t used = 0;
    for (const crossing *p = points; p < points + count; p++) {
        used += p->weight > 0;
        total += p->weight;
        s += p->weight * p->s;
        b += p->weight * (1 - p->s * p->s);
        e += p->weight * p->offset;
    }
    if (used < 2)
        return false;
    s /= total, b /= total, e /= total;
    float ss = 0, sb = 0, bb = 0, se = 0, be = 0, ee = 0;
    for (const crossing *p = points; p < points + count; p++) {
        const float ds = p->s - s, db = 1 - p->s * p->s - b, de = p->offset - e;
        ss += p->weight * ds * ds;
        sb += p->weight * ds * db;
        bb += p->weight * db * db;
        se += p->weight * ds * de;
        be += p->weight * db * de;
        ee += p->weight * de * de;
    }
    if (!(ss > 0.01f * total))
        return false;
    /* What a line leaves unexplained. */
    bb -= sb * sb / ss, be -= sb * se / ss, ee -= se * se / ss;
    fit->bend = -own_bend;
    if (may_bend && used >= 6 && bb > 0.005f * total) {
        const float bend = own_bend + be / bb, scatter = (ee - be * be / bb) / (float)(used - 3);
        if (fabsf(bend) > LEAST_BEND && bend * bend * bb > 4 * 4 * scatter)
            fit->bend = be / bb;
    }
    fit->slope = (se - fit->bend * sb) / ss;
    fit->middle = e - fit->slope * s - fit->bend * b;
    return true;
}

/* Fits again with less weight on the crossings that missed, such as those under a finger. */
static bool move_side(side *line, crossing *points, int32_t count, float least_miss)
{
    const bool may_bend =
        2 * fabsf(line->half) * line->secant >= LEAST_BENT_SIDE * line->layer->scale;
    const float sign = (float)line->outward;
    curve fit;
    for (int32_t round = 0;; round++) {
        if (!fit_curve(points, count, line->bend * sign, may_bend, &fit))
            return false;
        float total = 0, misses = 0, worst = 0;
        for (const crossing *p = points; p < points + count; p++) {
            const float miss = p->weight > 0 ? fabsf(miss_of(fit, p)) : 0;
            total += p->weight;
            misses += p->weight * miss;
            worst = miss > worst ? miss : worst;
        }
        const float most = clamp(3.5f * misses / total, least_miss, 1000);
        if (round == 2 || worst <= 0.7f * most)
            break;
        for (crossing *p = points; p < points + count; p++) {
            const float share = tsr_fminf(fabsf(miss_of(fit, p)) / most, 1);
            p->weight *= (1 - share * share) * (1 - share * share);
        }
    }
    line->middle += fit.middle * sign;
    line->slope += fit.slope * sign;
    line->bend += fit.bend * sign;
    return true;
}

/* A point of the side and its direction there, in the full picture. */
static void tangent_at(const side *line, float s, tsr_position *point, tsr_position *direction)
{
    const tsr_position at = {line->centre + line->half * s, across_at(line, s)};
    const tsr_position along = {line->half, line->slope - 2 * line->bend * s};
    *point = tsr_from_layer(line->layer, line->is_steep ? (tsr_position){at.y, at.x} : at);
    *direction = line->is_steep ? (tsr_position){along.y, along.x} : along;
}

static bool join_sides(const side sides[4], tsr_quad *quad)
{
    tsr_quad joined;
    const float depth = tsr_quad_least_depth(quad);
    for (int32_t i = 0; i < 4; i++) {
        tsr_position end, in, start, out;
        tangent_at(&sides[(i + 3) & 3], 1, &end, &in);
        tangent_at(&sides[i], -1, &start, &out);
        if (!tsr_intersect(end, in, start, out, &joined.corners[i]))
            return false;
        joined.bulges[i] =
            sides[i].bend * (float)sides[i].outward / (sides[i].secant * sides[i].layer->scale);
    }
    if (!tsr_quad_is_plausible(&joined, 0.6f * depth) || tsr_quad_least_depth(&joined) > 2 * depth)
        return false;
    *quad = joined;
    return true;
}

bool tsr_search_edges(const tsr_layer *layer, float reach, tsr_quad *quad)
{
    side sides[4];
    for (int32_t i = 0; i < 4; i++) {
        side *line = &sides[i];
        *line = side_of(layer, quad, i);
        const int32_t steps = (int32_t)clamp(reach * line->depth + 0.5f, 1, MOST_REACH);
        scan scans[BENT_SEARCH_SCANS];
        crossing points[BENT_SEARCH_SCANS];
        const float length = 2 * fabsf(line->half);
        const int32_t count = plan_scans(line, 0.8f + 0.04f * length,
                                         length < 24 ? SEARCH_SCANS : BENT_SEARCH_SCANS, scans);
        for (int32_t j = 0; j < count; j++)
            points[j] = strongest_rise(&scans[j], steps);
        if (!move_side(line, points, count, 0.7f))
            return false;
    }
    return join_sides(sides, quad);
}

static bool refine_side(side *line, int32_t cells)
{
    const float cell = line->depth / (float)cells;
    scan scans[MOST_SCANS];
    crossing points[MOST_SCANS];
    int32_t count = plan_scans(line, cell, WIDTH_SCANS, scans);
    const float width = edge_width(scans, count, (int32_t)clamp(0.7f * cell, 1, MOST_REACH));
    /* Wide enough for the whole edge, but short of the next one. */
    const float radius = clamp(tsr_fminf(width + 1.2f, 0.8f * cell), 2, MOST_REACH);
    count = plan_scans(line, 0.5f * radius, MOST_SCANS, scans);
    float mean_weight = 0;
    for (int32_t j = 0; j < count; j++) {
        points[j] = balance_rises(&scans[j], radius);
        mean_weight += points[j].weight / (float)count;
    }
    /* Noise must not make a scan's weight so small that its step is huge. */
    for (crossing *p = points; p < points + count && mean_weight > 0; p++) {
        p->weight = clamp(p->weight, 0.5f * mean_weight, 1e6f);
        p->offset = clamp(p->offset / p->weight, -0.5f * radius, 0.5f * radius);
    }
    return mean_weight > 0 && move_side(line, points, count, 0.4f);
}

/* A wide edge is measured in a smaller layer, which has less noise. */
static side side_in_best_layer(const tsr_layers *layers, const tsr_quad *quad, int32_t index,
                               int32_t cells)
{
    const float cell = tsr_quad_depth(quad, index) / (float)cells;
    side line = side_of(tsr_layer_for(layers, cell, 2 * WIDTH_REACH), quad, index);
    while (line.layer != layers->each) {
        scan scans[WIDTH_SCANS];
        const int32_t count = plan_scans(&line, 2 * WIDTH_REACH, WIDTH_SCANS, scans);
        const float width = edge_width(scans, count, WIDTH_REACH) / line.layer->scale;
        const tsr_layer *layer = tsr_layer_for(layers, width, 3);
        if (layer >= line.layer)
            break;
        line = side_of(layer, quad, index);
    }
    return line;
}

bool tsr_refine_edges(const tsr_layers *layers, int32_t cells, tsr_quad *quad)
{
    side sides[4];
    for (int32_t i = 0; i < 4; i++) {
        sides[i] = side_in_best_layer(layers, quad, i, cells);
        if (!refine_side(&sides[i], cells))
            return false;
    }
    return join_sides(sides, quad);
}
