/* Choosing a kernel's work-group by timing it, and remembering the choice in the cache. */
#ifndef TARSIER_CL_TUNING_H
#define TARSIER_CL_TUNING_H

#include "cl/runtime/program.h"

/* This may run the kernel, so its arguments must be set. */
tsr_cl_size tsr_cl_choose_group(tsr_cl_call *call, tsr_cl_kernel *kernel,
                                const tsr_cl_range *range);

#endif
