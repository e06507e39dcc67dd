/* What plain equalisation and CLAHE share. */
#ifndef TARSIER_CORE_OPS_COLOR_EQUALIZE_LEVELS_H
#define TARSIER_CORE_OPS_COLOR_EQUALIZE_LEVELS_H

#include "core/backend/device.h"
#include "core/ops/statistics/tally.h"

/* table[i] is the share of `total` that lies at or below level i, from 0 to 255. It is rounded in
 * floats and to even, as OpenCV does. */
void tsr_cumulate_levels(const uint32_t *histogram, uint32_t total, uint8_t *table);

tsr_status tsr_check_equalized_images(tsr_context *context, const tsr_image *source,
                                      const tsr_image *destination);

#endif
