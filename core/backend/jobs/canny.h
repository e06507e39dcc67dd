/* Canny, exactly. With dx and dy from Sobel 3 under the job's border:
 *
 *   m = |dx| + |dy|, or dx^2 + dy^2 for TSR_MAGNITUDE_L2; 0 outside the image
 *   t = (|dx| * TSR_TAN_22_5) >> 15
 *
 * A pixel is a ridge if m > low and, by the first case that holds,
 *
 *   |dy| <= t             m > m(x - 1, y)      and  m >= m(x + 1, y)
 *   |dy| > t + 2 |dx|     m > m(x, y - 1)      and  m >= m(x, y + 1)
 *   (dx ^ dy) < 0         m > m(x + 1, y - 1)  and  m > m(x - 1, y + 1)
 *   otherwise             m > m(x - 1, y - 1)  and  m > m(x + 1, y + 1)
 *
 * The edges are the 8-connected sets of ridges that hold one with m > high. They may overlap the
 * source, so all of the source is read before any of them is written. */
#ifndef TARSIER_CORE_BACKEND_JOBS_CANNY_H
#define TARSIER_CORE_BACKEND_JOBS_CANNY_H

#include "core/backend/kernels/canny.h"

#include <tarsier/canny.h>

/* A call of tsr_canny() that has passed its checks. */
typedef struct tsr_canny_job {
    const tsr_context *context;
    const tsr_image *source, *edges;
    tsr_canny_params params;
    int32_t low, high; /* in the units of m: 0 <= low <= high, and below 2^15 for L1 */
} tsr_canny_job;

#endif
