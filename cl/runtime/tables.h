/* Data of the host that kernels read, kept on the device between calls. */
#ifndef TARSIER_CL_TABLES_H
#define TARSIER_CL_TABLES_H

#include "cl/runtime/device.h"

void tsr_cl_release_constants(tsr_context *context);

#endif
