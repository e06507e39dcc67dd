/* The runs of an image, joined into one tree for each blob. There is room for the most runs that
 * the size allows, which are fewer than 2^31; only what is used is touched. */
#ifndef TARSIER_CORE_OPS_REGIONS_COMPONENTS_FOREST_H
#define TARSIER_CORE_OPS_REGIONS_COMPONENTS_FOREST_H

#include "core/base/scratch.h"
#include "core/ops/regions/runs.h"

/* Indices rise by row, then column, with gaps between stripes. A parent has a lower index than its
 * child, so a root, which is its own parent, is its blob's first run however the work was split. */
typedef struct tsr_run_forest {
    tsr_row_runs *rows;
    tsr_run *runs;
    uint32_t *parents;
    uint32_t *areas; /* of the whole tree; valid for roots */
} tsr_run_forest;

tsr_run_forest tsr_take_run_forest(tsr_arena *arena, const tsr_image *source);

/* `mask` may be NULL. */
tsr_status tsr_grow_run_forest(tsr_context *context, const tsr_image *source, const tsr_image *mask,
                               const tsr_run_forest *forest);

#endif
