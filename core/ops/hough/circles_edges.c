#include "core/ops/hough/circles_edges.h"

#include <stdlib.h>

enum {
    FIT_SLACK = TSR_GRADIENT_MARGIN - 1, /* how far from the rim an edge may lie, in pixels */
    PROBE_SLACK = 1,
    NO_RIDGE = FIT_SLACK + 1,
    PROBE_RAYS = 16,
    LEAST_PROBED_EDGES = 7,
    LEAST_RADIUS_FOR_ALL_RAYS = 12,
    NORMAL_UNIT = 256
};

/* For each ray, the stretch of a row or column that crosses the rim there, whichever is nearer to
 * its normal. */
typedef struct crossings {
    int32_t x[TSR_RIM_RAYS], y[TSR_RIM_RAYS]; /* of its middle */
    int32_t step[TSR_RIM_RAYS];               /* through the gradients; 0 outside the image */
    int32_t normal_x[TSR_RIM_RAYS], normal_y[TSR_RIM_RAYS];
} crossings;

static void cross_rim(const tsr_circle_search *search, const tsr_circle_level *level, tsr_rim rim,
                      int32_t ray_step, crossings *restrict lines)
{
    const int32_t count = tsr_count_rays(ray_step);
    const tsr_position *ways = search->rays + 2 * (TSR_RIM_RAYS - count);
    const uint32_t width = (uint32_t)level->dx.width, height = (uint32_t)level->dx.height;
    const int32_t stride = level->dx.width + TSR_GRADIENT_MARGIN;
    for (int32_t i = 0; i < count; i++) {
        const tsr_position normal = tsr_rim_normal(&rim, ways[i]);
        const float radius = tsr_rim_reach(&rim, ways[i]);
        const int32_t x = lines->x[i] = (int32_t)(rim.x + radius * ways[i].x + 1.5f) - 1;
        const int32_t y = lines->y[i] = (int32_t)(rim.y + radius * ways[i].y + 1.5f) - 1;
        const int32_t step = fabsf(normal.x) > fabsf(normal.y) ? 1 : stride;
        lines->step[i] = step * (((uint32_t)x < width) & ((uint32_t)y < height));
        lines->normal_x[i] = (int32_t)(normal.x * NORMAL_UNIT);
        lines->normal_y[i] = (int32_t)(normal.y * NORMAL_UNIT);
    }
}

typedef struct crossing {
    const int16_t *dx, *dy; /* at the middle */
    ptrdiff_t step;
    int32_t normal_x, normal_y;
} crossing;

/* For a ray inside the image. */
TSR_INLINE crossing crossing_of(const tsr_circle_level *level, const crossings *lines, ptrdiff_t i)
{
    const ptrdiff_t at =
        (ptrdiff_t)lines->y[i] * (level->dx.width + TSR_GRADIENT_MARGIN) + lines->x[i];
    return (crossing){(const int16_t *)level->dx.planes[0].data + at,
                      (const int16_t *)level->dy.planes[0].data + at, lines->step[i],
                      lines->normal_x[i], lines->normal_y[i]};
}

TSR_INLINE int32_t outward_gradient(const crossing *line, int32_t place)
{
    const ptrdiff_t at = place * line->step;
    return line->dx[at] * line->normal_x + line->dy[at] * line->normal_y;
}

TSR_INLINE int32_t sideways_gradient(const crossing *line, int32_t place)
{
    const ptrdiff_t at = place * line->step;
    return line->dx[at] * line->normal_y - line->dy[at] * line->normal_x;
}

/* Finds a ridge, or peak of the outward gradient's magnitude: the highest above `least` whose
 * gradient is within 27 degrees of the normal. The two sides of a thin line are about as high, so
 * the sign of the last ray's gradient is favoured. Returns its place, or NO_RIDGE. `profile` gets
 * the outward gradients, with the middle one at index 0. */
TSR_INLINE int32_t find_ridge(const crossing *line, int32_t slack, int32_t least, int32_t last,
                              int32_t *profile)
{
    int32_t best = NO_RIDGE, most = 0;
    profile[-slack - 1] = outward_gradient(line, -slack - 1);
    profile[-slack] = outward_gradient(line, -slack);
    TSR_UNROLL
    for (int32_t place = -slack; place <= slack; place++) {
        profile[place + 1] = outward_gradient(line, place + 1);
        const int32_t height = abs(profile[place]);
        if (height > abs(profile[place + 1]) && height >= abs(profile[place - 1]) &&
            height > least && 2 * abs(sideways_gradient(line, place)) <= height) {
            const int32_t worth = (profile[place] ^ last) < 0 ? height : height + height / 2;
            best = worth > most ? place : best;
            most = tsr_max(most, worth);
        }
    }
    return best;
}

/* A rim that has the least contrast as a whole has less in places. */
static int32_t least_ridge(const tsr_circle_search *search, const tsr_circle_level *level)
{
    return (int32_t)(search->params.min_contrast * level->gain * NORMAL_UNIT / 2);
}

/* What is noted of each ray's ridge, to place its edge later. */
typedef struct ridges {
    int32_t place[TSR_RIM_RAYS];
    int32_t before[TSR_RIM_RAYS], top[TSR_RIM_RAYS], after[TSR_RIM_RAYS]; /* outward gradients */
    int32_t dx[TSR_RIM_RAYS], dy[TSR_RIM_RAYS];
} ridges;

/* Returns its outward gradient, which is 0 if there is no ridge. */
TSR_INLINE int32_t note_ridge(const tsr_circle_level *level, const crossings *lines, ptrdiff_t i,
                              int32_t least, int32_t last, ridges *noted)
{
    if (lines->step[i]) {
        const crossing line = crossing_of(level, lines, i);
        int32_t gradients[2 * NO_RIDGE + 1];
        int32_t *profile = gradients + NO_RIDGE;
        const int32_t place = find_ridge(&line, FIT_SLACK, least, last, profile);
        if (place != NO_RIDGE) {
            noted->place[i] = place;
            noted->before[i] = profile[place - 1];
            noted->after[i] = profile[place + 1];
            noted->dx[i] = line.dx[place * line.step];
            noted->dy[i] = line.dy[place * line.step];
            return noted->top[i] = profile[place];
        }
    }
    noted->before[i] = noted->dx[i] = 1; /* so that nothing is divided by 0 */
    return noted->place[i] = noted->top[i] = noted->after[i] = noted->dy[i] = 0;
}

/* At the top of the parabola through each ridge. A branch would keep this from vector code. */
static void place_edges(const crossings *lines, const ridges *noted, float gain,
                        tsr_rim_edges *restrict found)
{
    const int32_t count = tsr_count_rays(found->ray_step);
    for (int32_t i = 0; i < count; i++) {
        const int32_t before = abs(noted->before[i]), after = abs(noted->after[i]);
        const int32_t bend = 2 * abs(noted->top[i]) - before - after;
        const float shift = (float)noted->place[i] + (float)(after - before) / (float)(2 * bend);
        const float along_row = shift * (float)tsr_max(2 - lines->step[i], 0);
        const int32_t dx = noted->dx[i], dy = noted->dy[i];
        const float length = sqrtf((float)(dx * dx + dy * dy));
        found->x[i] = (float)lines->x[i] + along_row;
        found->y[i] = (float)lines->y[i] + (shift - along_row);
        found->normal_x[i] = (float)dx / length;
        found->normal_y[i] = (float)dy / length;
        const float sign = (float)((noted->top[i] < 0) - (noted->top[i] > 0));
        found->contrast[i] = length / gain * sign;
        found->presence[i] = fabsf(sign);
    }
}

/* Only neighbouring edges of one sign add to the score, so each other pair lowers its bound. */
bool tsr_find_rim_edges(const tsr_circle_search *search, int32_t level, const tsr_rim *rim,
                        float least_score, tsr_rim_edges *found)
{
    const tsr_circle_level *gradients = &search->levels[level];
    const int32_t least = least_ridge(search, gradients);
    const int32_t step = rim->radius < LEAST_RADIUS_FOR_ALL_RAYS ? 2 : 1;
    crossings lines;
    cross_rim(search, gradients, *rim, step, &lines);
    ridges noted;
    /* One more, since the first ray has none before it. */
    int32_t spare_rays = (int32_t)((1 - least_score) * (float)tsr_count_rays(step)) + 1;
    int32_t before = 0, last = 0; /* the gradients of the ray before, and of the last ridge */
    for (ptrdiff_t i = 0; i < tsr_count_rays(step); i++) {
        const int32_t own = note_ridge(gradients, &lines, i, least, last, &noted);
        if ((int64_t)own * before <= 0 && --spare_rays < 0)
            return false;
        before = own;
        last = own ? own : last;
    }
    found->ray_step = step;
    place_edges(&lines, &noted, gradients->gain, found);
    return true;
}

bool tsr_probe_rim(const tsr_circle_search *search, int32_t level, const tsr_rim *guess)
{
    const tsr_circle_level *gradients = &search->levels[level];
    const int32_t least = least_ridge(search, gradients);
    crossings lines;
    cross_rim(search, gradients, *guess, TSR_RIM_RAYS / PROBE_RAYS, &lines);
    int32_t spare_rays = PROBE_RAYS - LEAST_PROBED_EDGES;
    for (ptrdiff_t i = 0; i < PROBE_RAYS && spare_rays >= 0; i++) {
        int32_t profile[2 * NO_RIDGE + 1];
        if (!lines.step[i]) {
            spare_rays--;
            continue;
        }
        const crossing line = crossing_of(gradients, &lines, i);
        spare_rays -= find_ridge(&line, PROBE_SLACK, least, 0, profile + NO_RIDGE) == NO_RIDGE;
    }
    return spare_rays >= 0;
}
