/* Putting single commands on the device's queue. call.h declares the others. */
#ifndef TARSIER_CL_QUEUE_H
#define TARSIER_CL_QUEUE_H

#include "cl/runtime/program.h"

/* Queues a kernel whose arguments are set. */
void tsr_cl_queue(tsr_cl_call *call, const tsr_cl_kernel *kernel, const tsr_cl_range *range,
                  tsr_cl_size group);

#endif
