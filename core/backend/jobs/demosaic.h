#ifndef TARSIER_CORE_BACKEND_JOBS_DEMOSAIC_H
#define TARSIER_CORE_BACKEND_JOBS_DEMOSAIC_H

#include <tarsier/bayer.h>

/* A call of tsr_demosaic() that has passed its checks; kernels/demosaic.h has the arithmetic. The
 * outermost pixels copy their neighbours, or along a side below 3 see the mosaic reflected. */
typedef struct tsr_demosaic_job {
    const tsr_image *source, *destination;
    tsr_bayer_order order;
} tsr_demosaic_job;

#endif
