/* Where the stripes of a corner detector leave their peaks, no two of which touch. */
#ifndef TARSIER_CORE_OPS_FEATURES_CORNERS_KEYS_H
#define TARSIER_CORE_OPS_FEATURES_CORNERS_KEYS_H

#include "core/backend/jobs/corners.h"
#include "core/base/stripes.h"

typedef struct tsr_corner_keys {
    tsr_stripe_plan plan; /* over the pixels that can be peaks */
    uint64_t *keys;       /* room for the densest picture; only what is used is ever touched */
    size_t *found;        /* for each stripe, which sets it */
} tsr_corner_keys;

tsr_corner_keys tsr_take_corner_keys(tsr_arena *shared, tsr_stripe_plan plan);

/* Room for the columns of one row's peaks. */
uint16_t *tsr_take_peak_columns(tsr_arena *arena, const tsr_corner_keys *list);

uint64_t *tsr_keys_of_stripe(const tsr_corner_keys *list, const tsr_stripe *stripe);

/* Moves the keys with a score above `threshold` to the start of list->keys, and counts them. */
size_t tsr_merge_corner_keys(const tsr_corner_keys *list, float threshold);

/* Row y of a mask from column x, or NULL without a mask. */
static inline const uint8_t *tsr_mask_row(const tsr_image *mask, int32_t x, int32_t y)
{
    return mask ? (const uint8_t *)tsr_row(tsr_iterate(mask), y) + x : NULL;
}

#endif
