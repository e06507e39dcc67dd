/* What plain equalisation and CLAHE share. */
#ifndef TARSIER_CORE_OPS_COLOR_EQUALIZE_LEVELS_H
#define TARSIER_CORE_OPS_COLOR_EQUALIZE_LEVELS_H

#include "core/backend/kernels.h"
#include "core/base/context.h"

/* Several tallies in turn, so that a run of one level does not wait on a single counter. The
 * largest image has just under 2^32 pixels. */
typedef struct tsr_level_tally {
    uint32_t counts[4][TSR_LEVELS];
} tsr_level_tally;

void tsr_tally_levels(tsr_level_tally *tally, const uint8_t *pixels, size_t count);

/* Adds the tally to `histogram`. */
void tsr_add_tally(uint32_t *histogram, const tsr_level_tally *tally);

/* table[i] is the share of `total` that lies at or below level i, from 0 to 255. It is rounded in
 * floats and to even, as OpenCV does. */
void tsr_cumulate_levels(const uint32_t *histogram, uint32_t total, uint8_t *table);

tsr_status tsr_check_equalized_images(tsr_context *context, const char *operation,
                                      const tsr_image *source, const tsr_image *destination);

#endif
