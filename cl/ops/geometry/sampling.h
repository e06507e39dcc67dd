/* What remapping and the warps share on the host. */
#ifndef TARSIER_CL_SAMPLING_H
#define TARSIER_CL_SAMPLING_H

#include "cl/runtime/call.h"

/* Gives the places of the first plane, or of chroma. */
typedef cl_mem (*tsr_cl_place_finder)(tsr_cl_call *call, const void *job, bool is_chroma);

/* A whole call, which runs the kernel `name` of remap.cl on each plane. An item makes a `tile`. */
tsr_status tsr_cl_sample(tsr_context *context, const tsr_sampling *sampling, const char *name,
                         tsr_cl_size tile, tsr_cl_place_finder find_places, const void *job);

#endif
