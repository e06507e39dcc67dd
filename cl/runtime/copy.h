/* Copying a window of an image: to the device, from it, or within it. */
#ifndef TARSIER_CL_COPY_H
#define TARSIER_CL_COPY_H

#include "cl/runtime/device.h"

void tsr_cl_copy(tsr_cl_call *call, const tsr_cl_image *from, const tsr_cl_image *to,
                 tsr_window window);

#endif
