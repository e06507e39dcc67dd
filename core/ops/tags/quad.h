/* The four sides of what may be a tag. */
#ifndef TARSIER_CORE_OPS_TAGS_QUAD_H
#define TARSIER_CORE_OPS_TAGS_QUAD_H

#include "core/base/vector2.h"
#include "core/ops/tags/layer.h"

/* The corners go clockwise. Side i leads from corner i to the next, as a parabola whose middle lies
 * bulges[i] pixels outside the straight line, since lenses bend it. */
typedef struct tsr_quad {
    tsr_position corners[4];
    float bulges[4];
} tsr_quad;

/* From the unit square, whose origin is the first corner, into a layer. */
typedef struct tsr_quad_map {
    const tsr_layer *layer;
    float h[8];             /* a homography without its last entry, 1 */
    tsr_position bulges[4]; /* four times the step from the middle of each straight side */
    bool is_bent;
} tsr_quad_map;

static inline tsr_position tsr_quad_side(const tsr_quad *quad, int32_t index)
{
    return tsr_subtract2f(quad->corners[(index + 1) & 3], quad->corners[index & 3]);
}

float tsr_quad_area(const tsr_quad *quad);

static inline uint32_t tsr_quad_whole_area(const tsr_quad *quad)
{
    const float area = tsr_quad_area(quad);
    return area < 1e9f ? (uint32_t)area : 1000000000;
}

/* The mean distance between a side and the opposite one, and the lesser of the two such. */
float tsr_quad_depth(const tsr_quad *quad, int32_t side);
float tsr_quad_least_depth(const tsr_quad *quad);

/* Convex, and neither too thin nor too pointed to be read. The functions below need that. */
bool tsr_quad_is_plausible(const tsr_quad *quad, float min_depth);

/* Of two lines, each through a point. False unless the second turns clockwise from the first. */
static inline bool tsr_intersect(tsr_position a, tsr_position along_a, tsr_position b,
                                 tsr_position along_b, tsr_position *crossing)
{
    const float turn = tsr_cross2f(along_a, along_b);
    if (!(turn > 0))
        return false;
    const float steps = tsr_cross2f(tsr_subtract2f(b, a), along_b) / turn;
    *crossing = tsr_add_scaled2f(a, steps, along_a);
    return true;
}

tsr_quad_map tsr_map_quad(const tsr_quad *quad, const tsr_layer *layer);
tsr_position tsr_map_point(const tsr_quad_map *map, float u, float v);

/* The grey level there, or -1 more than a pixel outside the picture. */
float tsr_map_sample(const tsr_quad_map *map, float u, float v);

#endif
