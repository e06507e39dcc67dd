#ifndef TARSIER_CORE_OPS_HOUGH_CIRCLES_VOTES_H
#define TARSIER_CORE_OPS_HOUGH_CIRCLES_VOTES_H

#include "core/backend/kernels.h"
#include "core/ops/hough/circles_list.h"

/* The radii that a level can vote for. They overlap with those of the next. */
#define TSR_NEAREST_VOTE 4
#define TSR_FURTHEST_VOTE 12

/* Each row has a share of its own, so what is kept does not depend on the stripes. */
typedef struct tsr_rims_by_row {
    tsr_found_rim *rims;
    int32_t *counts;
    int32_t room; /* in a row */
} tsr_rims_by_row;

/* Votes on one level, and fits the peaks that are not yet `known`. */
tsr_status tsr_vote_for_circles(tsr_context *context, const tsr_circle_search *search,
                                int32_t level, const tsr_rim_list *known,
                                const tsr_rims_by_row *found);

/* Allocates what that would, for a later frame. */
tsr_status tsr_reserve_circle_votes(tsr_context *context, const tsr_circle_search *search,
                                    int32_t level);

#endif
