/* What equalisation takes from the histogram. */
#ifndef TARSIER_CL_STATISTICS_H
#define TARSIER_CL_STATISTICS_H

#include "cl/runtime/call.h"

/* Gives scratch with a word for each level. */
cl_mem tsr_cl_count_levels(tsr_cl_call *call, const tsr_cl_image *source, const tsr_cl_image *mask,
                           tsr_statistics_channel channel);

#endif
