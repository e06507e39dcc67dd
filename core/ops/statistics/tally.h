/* Counting levels, for histograms, percentiles, Otsu's threshold and equalisation. */
#ifndef TARSIER_CORE_OPS_STATISTICS_TALLY_H
#define TARSIER_CORE_OPS_STATISTICS_TALLY_H

#include "core/base/common.h"
#include "core/ops/statistics/samples.h"

/* Several tallies in turn, so that a run of one level does not wait on a single counter. The
 * largest image has just under 2^32 pixels. */
typedef struct tsr_level_tally {
    uint32_t counts[4][UINT8_MAX + 1];
} tsr_level_tally;

void tsr_tally_levels(tsr_level_tally *tally, const uint8_t *pixels, size_t count);

/* Adds the tally to `histogram`. */
void tsr_add_tally(uint32_t *histogram, const tsr_level_tally *tally);

typedef struct tsr_level_counts {
    uint32_t *counts;        /* for every level; in the context's shared scratch */
    int32_t least, greatest; /* that occur; without a pixel, the first is the greater */
    uint32_t pixels;
} tsr_level_counts;

/* The status of a measure that had no pixel to go by. */
static inline tsr_status tsr_all_masked(tsr_error *error)
{
    return TSR_FAIL(error, TSR_NO_VALUE, "source has no value: every pixel is masked");
}

tsr_status tsr_count_levels(tsr_context *context, const tsr_samples *samples,
                            tsr_level_counts *histogram);

#endif
