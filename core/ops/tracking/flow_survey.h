/* A coarse motion field, from a thorough search for one point in each cell of a grid.
 *
 * Alone, a point on repeating texture cannot tell its match from the next one, and it finds nothing
 * beyond the reach of the pyramid. Its neighbours usually can. */
#ifndef TARSIER_CORE_OPS_TRACKING_FLOW_SURVEY_H
#define TARSIER_CORE_OPS_TRACKING_FLOW_SURVEY_H

#include "core/ops/tracking/flow_search.h"

#define TSR_SURVEY_COLUMNS 8
#define TSR_SURVEY_ROWS 6
#define TSR_SURVEY_CELLS (TSR_SURVEY_COLUMNS * TSR_SURVEY_ROWS)

/* The first point of a cell. */
typedef struct tsr_flow_sample {
    int32_t index, cell;
    tsr_flow_match match;
    tsr_xy offset; /* of the match from the caller's guess */
    int32_t votes; /* of the samples that have about this offset; 0 if it is lost */
} tsr_flow_sample;

typedef struct tsr_flow_survey {
    const tsr_flow_problem *problem;
    tsr_xy origin, cells_per_pixel; /* the grid spans the points */
    int32_t count;
    tsr_flow_sample samples[TSR_SURVEY_CELLS];
    const tsr_flow_sample *leaders[TSR_SURVEY_CELLS]; /* whose offset a cell expects; or NULL */
} tsr_flow_survey;

tsr_status tsr_survey_motion(tsr_context *context, const tsr_flow_problem *problem,
                             tsr_flow_survey *survey);

/* How many of the finest levels have windows that still move as one piece, where the picture turns,
 * zooms or shows parallax: 1 to TSR_ANSWER_LEVELS. */
int32_t tsr_survey_rigid_levels(const tsr_flow_survey *survey);

/* The point must lie inside the first frame. */
tsr_flow_hints tsr_survey_hints(const tsr_flow_survey *survey, int32_t index);

#endif
