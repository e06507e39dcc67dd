/* The grey levels of a tag's cells, and what tells black from white among them. */
#ifndef TARSIER_CORE_OPS_TAGS_CELLS_H
#define TARSIER_CORE_OPS_TAGS_CELLS_H

#include "core/ops/tags/quad.h"

#define TSR_TAG_GRID_SIDE 10 /* the largest tag, with its white margin */

/* Over the square, whose middle is (0, 0), in cells. */
typedef struct tsr_plane_fit {
    float middle, across, down;
} tsr_plane_fit;

typedef struct tsr_lighting {
    tsr_plane_fit black, white;
    bool saturates; /* levels beyond the two count as the two */
} tsr_lighting;

/* Row and column 0 and side + 1 are the white margin, and those beside them the black border. */
typedef struct tsr_cells {
    tsr_quad_map map;
    int32_t side; /* of the black square */
    float levels[TSR_TAG_GRID_SIDE][TSR_TAG_GRID_SIDE];
    tsr_lighting even;   /* light that changes evenly over the tag */
    tsr_lighting shaded; /* the lightest black and the darkest white, for the edge of a shadow */
} tsr_cells;

/* The black square of a tag: bit 8 * y + x is set for a black cell. */
typedef struct tsr_pattern {
    uint64_t black;
    int32_t side;
} tsr_pattern;

tsr_pattern tsr_pattern_of(uint64_t code, int32_t side);

/* False outside the square. */
static inline bool tsr_is_black(const tsr_pattern *pattern, int32_t x, int32_t y)
{
    return (uint32_t)(x | y) < 8 && (pattern->black >> (8 * y + x) & 1);
}

/* A quick look: the quad is dark along its sides, with something lighter in it and around it. */
bool tsr_may_be_tag(const tsr_quad_map *map, float min_contrast);

/* False unless the border is dark and the margin light. */
bool tsr_sample_cells(const tsr_layers *layers, const tsr_quad *quad, int32_t side,
                      float min_contrast, tsr_cells *cells);

static inline float tsr_plane_at(const tsr_plane_fit *plane, float x, float y)
{
    return plane->middle + plane->across * x + plane->down * y;
}

/* 0 for black and 1 for white, at a place in the grid of `levels`. */
static inline float tsr_whiteness(const tsr_cells *cells, const tsr_lighting *lighting, float x,
                                  float y, float level)
{
    const float middle = 0.5f * (float)(cells->side + 1);
    const float black = tsr_plane_at(&lighting->black, x - middle, y - middle);
    const float contrast = tsr_plane_at(&lighting->white, x - middle, y - middle) - black;
    const float share = (level - black) / (contrast > 1 ? contrast : 1);
    return !lighting->saturates ? share : share < 0 ? 0 : share > 1 ? 1 : share;
}

/* Every cell is close to black or to white, so the quad is nearly right and the blur slight. */
bool tsr_is_crisp(const tsr_cells *cells, const tsr_pattern *pattern);

/* How much of the picture a tag with this pattern leaves unexplained, as a ratio of variances. */
float tsr_misfit(const tsr_cells *cells, const tsr_lighting *lighting, const tsr_pattern *pattern);

#endif
