#ifndef TARSIER_CORE_BACKEND_JOBS_HARRIS_H
#define TARSIER_CORE_BACKEND_JOBS_HARRIS_H

#include "core/backend/kernels/harris_float.h"

#include <tarsier/harris.h>

/* How to score pixels, for the Harris score and for corners. kernels/harris.h and
 * kernels/harris_float.h have the arithmetic. */
typedef struct tsr_scoring {
    const tsr_image *source;  /* TSR_GRAY8; NULL if gradients are given */
    const tsr_image *dx, *dy; /* NULL if a source is given */
    int32_t block, gradient;
    tsr_border border;
    int32_t border_value;
    bool exact_sums;           /* otherwise float sums */
    tsr_score_formula formula; /* its scale makes up for TSR_FLOAT_SUM_UNIT */
    tsr_window window;         /* the pixels that have a score */
} tsr_scoring;

/* A call of tsr_harris() or tsr_harris_from_gradients() that has passed its checks. */
typedef struct tsr_harris_job {
    const tsr_context *context;
    tsr_scoring scoring;
    float threshold; /* -FLT_MAX for none */
    const tsr_image *scores;
} tsr_harris_job;

#endif
