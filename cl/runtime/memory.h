/* Buffers, and the device images that live in them. */
#ifndef TARSIER_CL_MEMORY_H
#define TARSIER_CL_MEMORY_H

#include "cl/runtime/device.h"

typedef enum tsr_cl_origin {
    TSR_CL_CREATED,
    TSR_CL_UPLOADED, /* a camera's frame */
    TSR_CL_SHARED    /* a camera's dma-buf */
} tsr_cl_origin;

/* The memory of a device image. */
typedef struct tsr_cl_memory {
    tsr_device_memory checked;
    cl_mem buffer;
    tsr_image whole; /* as created: the bytes between its rows belong to no view */
    tsr_cl_origin origin;
    uint64_t identity;     /* of a dma-buf, if it has one */
    tsr_cl_block readable; /* the copy of a dma-buf that is mapped in its place */
} tsr_cl_memory;

/* Before version 1.1, cl_arm_import_memory lets only kernels touch an imported buffer: mapping or
 * reading it is an error. So the host reaches every dma-buf through a copy that a kernel makes. */
static inline bool tsr_cl_is_shared(const tsr_device_memory *memory)
{
    return memory && ((const tsr_cl_memory *)memory)->origin == TSR_CL_SHARED;
}

tsr_status tsr_cl_create_buffer(tsr_context *context, uint64_t bytes, cl_mem *buffer);
tsr_status tsr_cl_reserve(tsr_context *context, tsr_cl_block *block, uint64_t bytes);
void tsr_cl_release_block(tsr_context *context, tsr_cl_block *block);
/* Sets the planes of `image` as kernels want them, and gives the bytes of all. */
uint64_t tsr_cl_lay_out(tsr_image *image);
/* Lists a buffer among the device images. Without memory for that, releases it and gives NULL. */
tsr_cl_memory *tsr_cl_adopt_buffer(tsr_context *context, cl_mem buffer, size_t bytes);
void tsr_cl_release_memory(tsr_context *context, tsr_cl_memory *memory);
tsr_status tsr_cl_create_image(tsr_context *context, tsr_image *image);

/* Takes memory off the list of device images. */
void tsr_cl_unlist_memory(tsr_context *context, const tsr_device_memory *memory);
tsr_cl_image tsr_cl_image_of(const tsr_image *image); /* without a buffer for a host image */

/* Refuses an imported frame, shared or not, so that a program does the same on every board. */
tsr_status tsr_cl_check_writable(tsr_context *context, const tsr_image *image);

#endif
