/* What platform/ needs to wire the OpenCL back end to a context. */
#ifndef TARSIER_CL_BACKEND_H
#define TARSIER_CL_BACKEND_H

#include <tarsier/context.h>

/* TSR_END after the last device, also at once if there is no driver. */
tsr_status tsr_cl_describe(int32_t index, tsr_device_info *info);

/* Opens the device that `choice` names, or the best. After a failure too, the context's
 * `device->close` is to be called if it is set. */
tsr_status tsr_cl_open(tsr_context *context, const char *choice, tsr_error *error);

#endif
