/* Lucas-Kanade for one point.
 *
 * The window in the second frame, J, is taken for gain * I + offset, with I the window in the
 * first. Both unknowns are projected out of I's gradients, so a step needs only five sums over J.
 * Pixels beyond either image's edge are masked, never invented. */
#ifndef TARSIER_CORE_OPS_FLOW_SEARCH_H
#define TARSIER_CORE_OPS_FLOW_SEARCH_H

#include "core/ops/flow_points.h"

typedef struct tsr_flow_search {
    const tsr_flow_kernels *kernels;
    const tsr_flow_params *params;
    int32_t pitch;           /* of all patches */
    size_t count;            /* of values in a window's rows, rounded up to whole vectors */
    int16_t *first, *second; /* the window in each frame, with room for one more pixel around */
    int16_t *dx, *dy, *mask;
    int16_t *second_dx, *second_dy;
    tsr_window masked; /* the part of the window that `mask` lets count */
} tsr_flow_search;

tsr_flow_search tsr_take_flow_search(tsr_arena *arena, const tsr_kernels *kernels,
                                     const tsr_flow_params *params);

/* Goes one way, from the coarsest level to the finest. `guess` may lie anywhere. */
tsr_flow_result tsr_search_flow(tsr_flow_search *search, const tsr_pyramid *from,
                                const tsr_pyramid *to, tsr_vector point, tsr_vector guess);

#endif
