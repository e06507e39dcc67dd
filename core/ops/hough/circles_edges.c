#include "core/ops/hough/circles_edges.h"

#include <stdlib.h>

enum {
    FIT_SLACK = TSR_GRADIENT_MARGIN - 1, /* how far from the rim an edge may lie, in pixels */
    PROBE_SLACK = 1,
    PROBE_RAYS = 16,
    LEAST_PROBED_EDGES = 7,
    LEAST_RADIUS_FOR_ALL_RAYS = 12,
    NORMAL_UNIT = 256
};

/* The stretch of a row or column that crosses the rim, whichever is nearer to its normal. */
typedef struct crossing {
    tsr_point middle;
    bool is_row;
    const int16_t *dx, *dy; /* at the middle */
    ptrdiff_t step;
    int32_t normal_x, normal_y;
} crossing;

/* False if the rim is outside the image there. */
TSR_INLINE bool cross_rim(const tsr_circle_level *level, const tsr_rim *rim, tsr_position way,
                          crossing *line)
{
    const tsr_position normal = tsr_rim_normal(rim, way);
    const float radius = tsr_rim_reach(rim, way);
    const int32_t x = (int32_t)(rim->x + radius * way.x + 1.5f) - 1;
    const int32_t y = (int32_t)(rim->y + radius * way.y + 1.5f) - 1;
    const bool is_row = fabsf(normal.x) > fabsf(normal.y);
    if (x < 0 || y < 0 || x >= level->dx.width || y >= level->dx.height)
        return false;
    const ptrdiff_t stride = level->dx.width + TSR_GRADIENT_MARGIN, at = y * stride + x;
    *line = (crossing){{x, y},
                       is_row,
                       (const int16_t *)level->dx.planes[0].data + at,
                       (const int16_t *)level->dy.planes[0].data + at,
                       is_row ? 1 : stride,
                       (int32_t)(normal.x * NORMAL_UNIT),
                       (int32_t)(normal.y * NORMAL_UNIT)};
    return true;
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

/* A peak of the outward gradient's magnitude. */
typedef struct ridge {
    int32_t place;
    int32_t before, height, after;
    int32_t gradient;
} ridge;

/* The highest above `least` whose gradient is within 27 degrees of the normal. The two sides of a
 * thin line are about as high, so the sign of the last ray's gradient is favoured. */
TSR_INLINE bool find_ridge(const crossing *line, int32_t slack, int32_t least, int32_t last,
                           ridge *best)
{
    int32_t most = 0;
    int32_t before = outward_gradient(line, -slack - 1), here = outward_gradient(line, -slack);
    TSR_UNROLL
    for (int32_t place = -slack; place <= slack; place++) {
        const int32_t after = outward_gradient(line, place + 1), height = abs(here);
        if (height > least && height >= abs(before) && height > abs(after) &&
            2 * abs(sideways_gradient(line, place)) <= height) {
            const int32_t worth = (here ^ last) < 0 ? height : height + height / 2;
            if (worth > most) {
                most = worth;
                *best = (ridge){place, abs(before), height, abs(after), here};
            }
        }
        before = here;
        here = after;
    }
    return most > 0;
}

/* A rim that has the least contrast as a whole has less in places. */
static int32_t least_ridge(const tsr_circle_search *search, const tsr_circle_level *level)
{
    return (int32_t)(search->params.min_contrast * level->gain * NORMAL_UNIT / 2);
}

/* At the top of the parabola through the ridge. */
TSR_INLINE tsr_rim_edge edge_at(const crossing *line, ridge top, float gain, int32_t ray)
{
    const float shift =
        (float)top.place +
        (float)(top.after - top.before) / (float)(2 * (2 * top.height - top.before - top.after));
    const int32_t dx = line->dx[top.place * line->step], dy = line->dy[top.place * line->step];
    const float length = sqrtf((float)(dx * dx + dy * dy));
    return (tsr_rim_edge){{(float)line->middle.x + (line->is_row ? shift : 0),
                           (float)line->middle.y + (line->is_row ? 0 : shift)},
                          {(float)dx / length, (float)dy / length},
                          (top.gradient < 0 ? length : -length) / gain,
                          ray};
}

/* Only neighbouring edges of one sign add to the score, so each other pair lowers its bound. */
bool tsr_find_rim_edges(const tsr_circle_search *search, int32_t level, const tsr_rim *rim,
                        float least_score, tsr_rim_edges *found)
{
    const tsr_circle_level *gradients = &search->levels[level];
    const int32_t least = least_ridge(search, gradients);
    const int32_t step = rim->radius < LEAST_RADIUS_FOR_ALL_RAYS ? 2 : 1;
    int32_t spare_rays = (int32_t)((1 - least_score) * TSR_RIM_RAYS), count = 0;
    float last_contrast = 0;
    ridge top = {0};
    for (int32_t ray = 0; ray < TSR_RIM_RAYS; ray += step) {
        crossing line;
        float contrast = 0;
        if (cross_rim(gradients, rim, search->rays[ray], &line) &&
            find_ridge(&line, FIT_SLACK, least, top.gradient, &top)) {
            found->edges[count] = edge_at(&line, top, gradients->gain, ray);
            contrast = found->edges[count++].contrast;
        }
        spare_rays -= ray > 0 && contrast * last_contrast <= 0 ? step : 0;
        if (spare_rays < 0)
            return false;
        last_contrast = contrast;
    }
    found->count = count;
    found->ray_step = step;
    return true;
}

bool tsr_probe_rim(const tsr_circle_search *search, int32_t level, const tsr_rim *guess)
{
    const tsr_circle_level *gradients = &search->levels[level];
    const int32_t least = least_ridge(search, gradients);
    int32_t spare_rays = PROBE_RAYS - LEAST_PROBED_EDGES;
    for (int32_t ray = 0; ray < TSR_RIM_RAYS && spare_rays >= 0; ray += TSR_RIM_RAYS / PROBE_RAYS) {
        crossing line;
        ridge top;
        spare_rays -= !cross_rim(gradients, guess, search->rays[ray], &line) ||
                      !find_ridge(&line, PROBE_SLACK, least, 0, &top);
    }
    return spare_rays >= 0;
}
