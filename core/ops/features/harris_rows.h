/* Scores one row at a time, from rings of gradients or of sums that stay in cache. */
#ifndef TARSIER_CORE_OPS_FEATURES_HARRIS_ROWS_H
#define TARSIER_CORE_OPS_FEATURES_HARRIS_ROWS_H

#include "core/backend/jobs/harris.h"
#include "core/ops/filter/sobel_rows.h"

/* Checks what the parameters of the Harris score and of corners have in common. */
tsr_status tsr_check_scoring(tsr_error *error, const tsr_scoring *scoring);

/* Given the images and parameters, fills in the rest. `scale` may be TSR_HARRIS_SCALE_AUTO. */
void tsr_complete_scoring(tsr_scoring *scoring, float scale);

/* How far beyond a pixel its score looks. */
int32_t tsr_scoring_radius(const tsr_scoring *scoring);

/* For tsr_plan_stripes(). */
int32_t tsr_scoring_cost(const tsr_scoring *scoring);
int32_t tsr_scoring_halo(const tsr_scoring *scoring);

typedef struct tsr_score_rows {
    const tsr_scoring *scoring;
    const tsr_kernels *kernels;
    tsr_sobel_rows sobel;
    int32_t width, height; /* of the whole image */
    size_t gradient_bytes;
    size_t plane;           /* the items from a row's dx to its dy, and between planes of columns */
    tsr_iterator gradients; /* a ring, with the border filled in */
    int32_t entering_y;

    /* For exact sums: a ring of `block` rows of totals, and room for scores that are not wanted. */
    uint32_t *totals, *totals_end, *newest_totals;
    float *spare_scores;

    /* For float sums, which are made two rows at a time. */
    float *columns;
    bool lower_row_waits;
} tsr_score_rows;

tsr_score_rows tsr_take_score_rows(tsr_arena *arena, const tsr_kernels *kernels,
                                   const tsr_scoring *scoring);

/* Makes row y the next to be scored. */
void tsr_start_score_rows(tsr_score_rows *rows, int32_t y);

/* Writes the next row's scores, for the columns of the scoring's window. */
void tsr_next_score_row(tsr_score_rows *rows, float *scores);

#endif
