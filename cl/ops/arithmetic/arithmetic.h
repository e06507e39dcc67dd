/* What equalisation takes from the arithmetic. */
#ifndef TARSIER_CL_ARITHMETIC_H
#define TARSIER_CL_ARITHMETIC_H

#include "cl/runtime/call.h"

/* `table` has 256 bytes. The two images may be the same. */
void tsr_cl_queue_look_up(tsr_cl_call *call, const tsr_cl_image *source, cl_mem table,
                          const tsr_cl_image *destination);

#endif
