#ifndef TARSIER_CORE_BACKEND_JOBS_MINMAX_H
#define TARSIER_CORE_BACKEND_JOBS_MINMAX_H

#include <tarsier/minmax.h>

#include "core/backend/kernels/minmax.h"

/* What a back end finds. Each array has the minimum's entry, then the maximum's. */
typedef struct tsr_minmax_found {
    tsr_key_range keys; /* TSR_NO_KEYS if no pixel counts; kernels/minmax.h defines keys */
    size_t totals[2];   /* of the pixels that the mask allows and that have that key */
} tsr_minmax_found;

/* A call of tsr_minmax() that has passed its checks. A back end fills in `found`, which
 * starts without keys and with totals of 0, and stores the first `capacity` locations of each
 * wanted extreme in raster order. tsr_minmax() then sets all the other outputs. */
typedef struct tsr_minmax_job {
    const tsr_context *context;
    const tsr_image *source;
    const tsr_image *mask; /* or NULL */
    tsr_sample_type type;
    const tsr_occurrences *wanted[2]; /* NULL for an extreme that needs no total */
    tsr_minmax_found *found;
} tsr_minmax_job;

#endif
