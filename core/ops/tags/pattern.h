/* Fits a quad to the whole pattern of a tag whose code is known. The outer edges alone mislead when
 * blur mixes them with the ground, or when the margin is darker than what lies beyond it. */
#ifndef TARSIER_CORE_OPS_TAGS_PATTERN_H
#define TARSIER_CORE_OPS_TAGS_PATTERN_H

#include "core/backend/kernels/tags.h"
#include "core/ops/tags/cells.h"

/* Lengths are in cells. */
typedef struct tsr_pattern_fit {
    tsr_quad quad;
    float blurs[2]; /* sigma, along the first side and the second */
    float step;     /* the furthest that a corner has just moved */
} tsr_pattern_fit;

/* One Gauss-Newton step for the corners, the blur and the light. On failure nothing changes. */
bool tsr_fit_pattern(const tsr_tags_kernels *kernels, const tsr_layers *layers,
                     const tsr_pattern *pattern, tsr_pattern_fit *fit);

#endif
