/* The state of an OpenCL context, shared by the files of the runtime. Operations use call.h. */
#ifndef TARSIER_CL_DEVICE_H
#define TARSIER_CL_DEVICE_H

#include "cl/call.h"

enum {
    TSR_CL_MAX_DEVICES = 32,
    TSR_CL_MAX_BUFFERS = 16
};

/* A buffer that only grows. */
typedef struct tsr_cl_block {
    cl_mem buffer;
    size_t bytes;
} tsr_cl_block;

typedef struct tsr_cl_device {
    tsr_cl_driver cl;
    cl_platform_id platform;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    tsr_device_info info;
    tsr_cl_limits limits;

    struct tsr_cl_program *programs;
    struct tsr_cl_constants *constants;
    tsr_cl_block blocks[TSR_CL_MAX_BUFFERS]; /* each call takes them in order */
} tsr_cl_device;

/* The memory of a device image. */
typedef struct tsr_cl_memory {
    tsr_device_memory checked;
    cl_mem buffer;
    tsr_image whole; /* as created: the bytes between its rows belong to no view */
} tsr_cl_memory;

/* listing.c */
int32_t tsr_cl_list_devices(const tsr_cl_driver *cl, cl_device_id devices[TSR_CL_MAX_DEVICES]);
void tsr_cl_describe_id(const tsr_cl_driver *cl, cl_device_id id, tsr_device_info *info);
tsr_status tsr_cl_choose_device(const tsr_cl_driver *cl, const char *choice, cl_device_id *chosen,
                                tsr_error *error);

/* device.c */
void *tsr_cl_allocate(tsr_context *context, size_t bytes); /* zeroed; sets the error if NULL */
void tsr_cl_free(tsr_context *context, void *memory);
tsr_status tsr_cl_wait(tsr_context *context);

/* memory.c */
tsr_status tsr_cl_create_buffer(tsr_context *context, uint64_t bytes, cl_mem *buffer);
tsr_status tsr_cl_reserve(tsr_context *context, tsr_cl_block *block, uint64_t bytes);
void tsr_cl_release_block(tsr_context *context, tsr_cl_block *block);
/* Sets the planes of `image` as kernels want them, and gives the bytes of all. */
uint64_t tsr_cl_lay_out(tsr_image *image);
tsr_status tsr_cl_create_image(tsr_context *context, tsr_image *image);
void tsr_cl_destroy_memory(tsr_context *context, tsr_device_memory *memory);
tsr_status tsr_cl_map(tsr_context *context, const tsr_image *image, tsr_access access,
                      tsr_image *mapped);
tsr_status tsr_cl_unmap(tsr_context *context, tsr_device_memory *memory);

/* copy.c */
tsr_cl_image tsr_cl_image_of(const tsr_image *image); /* without a buffer for a host image */
void tsr_cl_copy(tsr_cl_call *call, const tsr_cl_image *from, const tsr_cl_image *to,
                 tsr_window window);

/* call.c */
void tsr_cl_release_constants(tsr_context *context);

/* program.c */
void tsr_cl_release_programs(tsr_context *context);

/* Records the result of a driver's call in a call that has not failed so far. */
static inline bool tsr_cl_note(tsr_cl_call *call, cl_int code, const char *action)
{
    call->status = tsr_cl_check(&call->context->error, code, action);
    return call->status == TSR_OK;
}

#endif
