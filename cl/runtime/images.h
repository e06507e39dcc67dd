/* Mapping and destroying device images, whether created or imported. */
#ifndef TARSIER_CL_IMAGES_H
#define TARSIER_CL_IMAGES_H

#include "cl/runtime/device.h"

void tsr_cl_destroy_memory(tsr_context *context, tsr_device_memory *memory);
tsr_status tsr_cl_map(tsr_context *context, const tsr_image *image, tsr_access access,
                      tsr_image *mapped);
tsr_status tsr_cl_unmap(tsr_context *context, tsr_device_memory *memory);

#endif
