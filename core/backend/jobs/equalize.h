#ifndef TARSIER_CORE_BACKEND_JOBS_EQUALIZE_H
#define TARSIER_CORE_BACKEND_JOBS_EQUALIZE_H

#include <tarsier/equalize.h>

/* Calls that have passed their checks. The destination may be the source. */

typedef struct tsr_equalize_job {
    const tsr_image *source, *destination;
} tsr_equalize_job;

typedef struct tsr_clahe_job {
    const tsr_image *source, *destination;
    int32_t grid_columns, grid_rows, tile_width, tile_height;
    uint32_t limit; /* of a level's count in a tile; 0 for none */
} tsr_clahe_job;

#endif
