/* Moves a quad's sides onto the edges of the grey picture, from dark inside to light outside. */
#ifndef TARSIER_CORE_OPS_TAGS_EDGES_H
#define TARSIER_CORE_OPS_TAGS_EDGES_H

#include "core/ops/tags/quad.h"

/* Looks for the strongest edge near a few places of each side. `reach` is a share of the quad's
 * depth. False, with the quad as it was, if a side has none. */
bool tsr_search_edges(const tsr_layer *layer, float reach, tsr_quad *quad);

/* Brings sides that are within a pixel or so to a small fraction of one. The tag has `cells` along
 * a side. On failure the quad stays as it is. */
bool tsr_refine_edges(const tsr_layers *layers, int32_t cells, tsr_quad *quad);

#endif
