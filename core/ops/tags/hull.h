/* A first guess at a tag's sides, from the convex hull of an outline. The hull bridges the gaps
 * that blur and noise leave in a thin border. */
#ifndef TARSIER_CORE_OPS_TAGS_HULL_H
#define TARSIER_CORE_OPS_TAGS_HULL_H

#include "core/ops/tags/outline.h"
#include "core/ops/tags/quad.h"

typedef struct tsr_hull_vertex {
    tsr_position at;
    float cost; /* the area that is added if the edges before and after this one's are extended */
} tsr_hull_vertex;

static inline int32_t tsr_hull_room(int32_t height)
{
    return 2 * height + 4;
}

/* False unless the outline is close to a quadrilateral. Its sides are moved out by `growth`. */
bool tsr_enclose_outline(const tsr_outline *outline, float growth, tsr_hull_vertex *room,
                         tsr_quad *quad);

#endif
