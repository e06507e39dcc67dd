/* Follows one point one way, through the levels of two pyramids. */
#ifndef TARSIER_CORE_OPS_TRACKING_FLOW_SEARCH_H
#define TARSIER_CORE_OPS_TRACKING_FLOW_SEARCH_H

#include "core/ops/tracking/flow_window.h"

/* The level at which a search starts that only refines a motion. */
#define TSR_FINE_LEVEL 1

/* On still coarser ones, a window covers too much to speak for the point in its middle. */
#define TSR_ANSWER_LEVELS 3

/* The checked arguments of tsr_flow(). */
typedef struct tsr_flow_problem {
    const tsr_kernels *kernels;
    const tsr_pyramid *from, *to;
    const tsr_position *points, *guesses;
    size_t count;
    tsr_flow_params params;
    double texture_floor; /* from tsr_texture_floor() */
} tsr_flow_problem;

typedef struct tsr_flow_search {
    const tsr_flow_problem *problem;
    tsr_flow_patches *patches;
    const tsr_pyramid *from, *to; /* the problem's, or those swapped */
    int32_t answer_levels; /* how many of the finest may give a result: 1 to TSR_ANSWER_LEVELS */
} tsr_flow_search;

typedef struct tsr_flow_match {
    tsr_xy at;
    double correlation;
    double agreement; /* as in tsr_likeness, on the level that gave `at` */
    double residual;  /* what the finest levels leave unexplained; ranks matches of one point */
    tsr_flow_outcome outcome;
} tsr_flow_match;

/* Motions from which to start. */
typedef struct tsr_flow_hints {
    tsr_xy guessed;  /* by the caller */
    tsr_xy expected; /* from the neighbours, if `has_neighbours`; else the same */
    bool has_neighbours;
} tsr_flow_hints;

/* Runs `driver` on `count` indices, with the scratch that tsr_begin_search() takes. */
tsr_status tsr_run_searches(tsr_context *context, const tsr_flow_problem *problem, size_t count,
                            tsr_stripe_driver driver, const void *job);

tsr_flow_search tsr_begin_search(const tsr_flow_problem *problem, tsr_arena *scratch,
                                 tsr_flow_patches *patches);

/* `min_eigenvalue`, lowered for a dim frame, in which all texture is faint. */
double tsr_texture_floor(const tsr_pyramid *frame, const tsr_flow_params *params);

int32_t tsr_coarsest_level(const tsr_flow_search *search);

/* Goes from level `top`, or the coarsest, to the finest. `motion` may lead anywhere. */
tsr_flow_match tsr_search_levels(const tsr_flow_search *search, tsr_xy point, tsr_xy motion,
                                 int32_t top);

/* Whether it was found, with gradients that agree too well for chance. */
bool tsr_is_sure(const tsr_flow_match *match);

/* Whether `match` replaces `other`, which is the likelier of the two if they look alike. */
bool tsr_is_clearly_better(const tsr_flow_match *match, const tsr_flow_match *other);

/* Searches from each hint until one gives a match that leaves no doubt, and keeps the best. */
tsr_flow_match tsr_search_with_hints(const tsr_flow_search *search, tsr_xy point,
                                     const tsr_flow_hints *hints);

#endif
