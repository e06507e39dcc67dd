/* What the Harris score and corners share on the host. */
#ifndef TARSIER_CL_HARRIS_H
#define TARSIER_CL_HARRIS_H

#include "cl/runtime/call.h"

/* A kernel of a file that includes harris_rows.cl. Its items score 4 columns, and `margin` more on
 * both sides. */
tsr_cl_kernel *tsr_cl_scoring_kernel(tsr_cl_call *call, const char *file, const char *name,
                                     const tsr_scoring *scoring, int32_t margin);

/* Roughly the operations for one pixel. */
static inline int32_t tsr_cl_scoring_cost(const tsr_scoring *scoring)
{
    return 15 * (scoring->block + scoring->gradient);
}

#endif
