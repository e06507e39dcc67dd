/* A crack is the left or right side of a run of set pixels. Each lies on just one contour, which
 * runs down left cracks and up right ones. Linking every crack to the next needs only two rows at a
 * time, and costs nothing for flat ground or for the length of a horizontal edge. */
#ifndef TARSIER_CORE_OPS_REGIONS_CONTOURS_CRACKS_H
#define TARSIER_CORE_OPS_REGIONS_CONTOURS_CRACKS_H

#include "core/base/scratch.h"
#include "core/ops/regions/runs.h"

/* Run i has the cracks 2 i and 2 i + 1, which stay below these two. */
#define TSR_NO_CRACK UINT32_MAX
#define TSR_UNVISITED (UINT32_MAX - 1)

/* There is room for the most runs that the size allows; only what is used is touched. Indices rise
 * by row, then column, with gaps between stripes. */
typedef struct tsr_cracks {
    tsr_row_runs *rows;
    uint16_t *columns; /* of the pixel to the crack's right; each two are a tsr_run */
    uint32_t *next;
    uint32_t *marks; /* all TSR_UNVISITED at first */
} tsr_cracks;

static inline bool tsr_is_right_crack(uint32_t crack)
{
    return crack & 1;
}

tsr_cracks tsr_take_cracks(tsr_arena *arena, const tsr_image *source);

/* `mask` may be NULL. */
tsr_status tsr_link_cracks(tsr_context *context, const tsr_image *source, const tsr_image *mask,
                           const tsr_cracks *cracks);

#endif
