#include "core/ops/tags/quad.h"

float tsr_quad_area(const tsr_quad *quad)
{
    const tsr_position *c = quad->corners;
    return 0.5f * tsr_cross2f(tsr_subtract2f(c[2], c[0]), tsr_subtract2f(c[3], c[1]));
}

float tsr_quad_depth(const tsr_quad *quad, int32_t side)
{
    return 2 * tsr_quad_area(quad) /
           (tsr_length2f(tsr_quad_side(quad, side)) + tsr_length2f(tsr_quad_side(quad, side + 2)));
}

float tsr_quad_least_depth(const tsr_quad *quad)
{
    const float first = tsr_quad_depth(quad, 0), second = tsr_quad_depth(quad, 1);
    return first < second ? first : second;
}

bool tsr_quad_is_plausible(const tsr_quad *quad, float min_depth)
{
    const float least_sine = 0.15f;
    /* A corner's triangle has half the area in a parallelogram, and less the further away it is. */
    const float least_share = 0.17f;
    const float area = tsr_quad_area(quad);
    for (int32_t i = 0; i < 4; i++) {
        const tsr_position in = tsr_quad_side(quad, i), out = tsr_quad_side(quad, i + 1);
        const float turn = tsr_cross2f(in, out);
        if (!(turn > least_sine * tsr_length2f(in) * tsr_length2f(out) &&
              turn > 2 * least_share * area))
            return false;
    }
    const float depth = tsr_quad_least_depth(quad);
    return depth >= min_depth && 12 * depth * depth >= area;
}

tsr_quad_map tsr_map_quad(const tsr_quad *quad, const tsr_layer *layer)
{
    tsr_quad_map map = {.layer = layer};
    tsr_position c[4];
    for (int32_t i = 0; i < 4; i++) {
        c[i] = tsr_to_layer(layer, quad->corners[i]);
        if (quad->bulges[i] == 0)
            continue;
        const tsr_position side = tsr_quad_side(quad, i);
        const float factor = 4 * quad->bulges[i] * layer->scale / tsr_length2f(side);
        map.bulges[i] = (tsr_position){side.y * factor, -side.x * factor};
        map.is_bent = true;
    }
    const tsr_position a = tsr_subtract2f(c[1], c[2]), b = tsr_subtract2f(c[3], c[2]);
    const tsr_position skew = tsr_subtract2f(tsr_subtract2f(c[0], c[1]), b);
    float *h = map.h;
    h[6] = tsr_cross2f(skew, b) / tsr_cross2f(a, b);
    h[7] = tsr_cross2f(a, skew) / tsr_cross2f(a, b);
    h[0] = c[1].x - c[0].x + h[6] * c[1].x;
    h[1] = c[3].x - c[0].x + h[7] * c[3].x;
    h[2] = c[0].x;
    h[3] = c[1].y - c[0].y + h[6] * c[1].y;
    h[4] = c[3].y - c[0].y + h[7] * c[3].y;
    h[5] = c[0].y;
    return map;
}

tsr_position tsr_map_point(const tsr_quad_map *map, float u, float v)
{
    const float *h = map->h;
    const float inverse = 1 / (h[6] * u + h[7] * v + 1);
    tsr_position point = {(h[0] * u + h[1] * v + h[2]) * inverse,
                          (h[3] * u + h[4] * v + h[5]) * inverse};
    if (!map->is_bent)
        return point;
    /* A Coons patch: each side's bulge fades towards the opposite side. */
    const float across = u * (1 - u), down = v * (1 - v);
    const float weights[4] = {across * (1 - v), down * u, across * v, down * (1 - u)};
    for (int32_t i = 0; i < 4; i++) {
        point.x += weights[i] * map->bulges[i].x;
        point.y += weights[i] * map->bulges[i].y;
    }
    return point;
}

static float clamp(float value, float most)
{
    return value < 0 ? 0 : value > most ? most : value;
}

/* Interpolates, with the border replicated. */
static float sample_layer(const tsr_layer *layer, tsr_position point)
{
    /* Just short of the last pixel, so that there is a next one. */
    const float right = (float)layer->width - 1.01f, bottom = (float)layer->height - 1.01f;
    if (!(point.x >= 0 && point.y >= 0 && point.x <= right && point.y <= bottom)) {
        if (!(point.x >= -1 && point.y >= -1 && point.x <= right + 1 && point.y <= bottom + 1))
            return -1;
        point = (tsr_position){clamp(point.x, right), clamp(point.y, bottom)};
    }
    const int32_t x = (int32_t)point.x, y = (int32_t)point.y;
    const float across = point.x - (float)x, down = point.y - (float)y;
    const uint8_t *upper = tsr_layer_row(layer, y) + x, *lower = upper + layer->stride;
    const float top = (float)upper[0] + across * (float)(upper[1] - upper[0]);
    const float base = (float)lower[0] + across * (float)(lower[1] - lower[0]);
    return top + down * (base - top);
}

float tsr_map_sample(const tsr_quad_map *map, float u, float v)
{
    return sample_layer(map->layer, tsr_map_point(map, u, v));
}
