/* Finding the devices of all platforms, and choosing one. */
#ifndef TARSIER_CL_LISTING_H
#define TARSIER_CL_LISTING_H

#include "cl/runtime/driver.h"

#include <tarsier/context.h>

enum {
    TSR_CL_MAX_DEVICES = 32
};

bool tsr_cl_has_extension(const tsr_cl_driver *cl, cl_device_id id, const char *name);
int32_t tsr_cl_list_devices(const tsr_cl_driver *cl, cl_device_id devices[TSR_CL_MAX_DEVICES]);
void tsr_cl_describe_id(const tsr_cl_driver *cl, cl_device_id id, tsr_device_info *info);
tsr_status tsr_cl_choose_device(const tsr_cl_driver *cl, const char *choice, cl_device_id *chosen,
                                tsr_error *error);

#endif
