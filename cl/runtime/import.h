/* Camera frames as device images: shared through their dma-buf, or else uploaded. */
#ifndef TARSIER_CL_IMPORT_H
#define TARSIER_CL_IMPORT_H

#include "cl/runtime/memory.h"

void tsr_cl_find_importer(tsr_cl_device *device);
tsr_status tsr_cl_import(tsr_context *context, const tsr_image *frame, const tsr_dma_buf *planes,
                         tsr_image *image, bool *is_shared);
void tsr_cl_retire_frame(tsr_context *context, tsr_cl_memory *memory);
void tsr_cl_trim_spares(tsr_context *context, int32_t kept);

#endif
