/* The state of an OpenCL context, shared by the files of the runtime. Operations use call.h. */
#ifndef TARSIER_CL_DEVICE_H
#define TARSIER_CL_DEVICE_H

#include "cl/call.h"

enum {
    TSR_CL_MAX_DEVICES = 32,
    TSR_CL_MAILBOX_BYTES = 65536,
    TSR_CL_MAX_FOLDER = 1024,
    TSR_CL_MAX_BUFFERS = 16
};

/* A buffer that only grows. */
typedef struct tsr_cl_block {
    cl_mem buffer;
    size_t bytes;
} tsr_cl_block;

/* The functions of the extensions that import a dma-buf; NULL where the device lacks them. */
typedef cl_int(CL_API_CALL *tsr_cl_hand_over)(cl_command_queue queue, cl_uint count,
                                              const cl_mem *buffers, cl_uint wait_count,
                                              const cl_event *waits, cl_event *event);
typedef struct tsr_cl_importer {
    cl_mem(CL_API_CALL *import_arm)(cl_context context, cl_mem_flags flags,
                                    const intptr_t *properties, void *descriptor, size_t bytes,
                                    cl_int *code);
    cl_mem(CL_API_CALL *create_khr)(cl_context context, const cl_ulong *properties,
                                    cl_mem_flags flags, size_t bytes, void *host, cl_int *code);
    tsr_cl_hand_over acquire, release;
} tsr_cl_importer;

typedef struct tsr_cl_device {
    tsr_cl_driver cl;
    cl_platform_id platform;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    tsr_device_info info;
    tsr_cl_limits limits;
    tsr_cl_importer importer;
    char cache_folder[TSR_CL_MAX_FOLDER];

    /* Pinned host memory, into which a card with memory of its own sends short results sooner. */
    cl_mem mailbox_buffer;
    void *mailbox; /* NULL without one */

    struct tsr_cl_program *programs;
    struct tsr_cl_constants *constants;
    tsr_device_memory *spares;               /* of frames that were destroyed, the newest first */
    tsr_cl_block blocks[TSR_CL_MAX_BUFFERS]; /* each call takes them in order */
} tsr_cl_device;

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

/* listing.c */
bool tsr_cl_has_extension(const tsr_cl_driver *cl, cl_device_id id, const char *name);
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
/* Lists a buffer among the device images. Without memory for that, releases it and gives NULL. */
tsr_cl_memory *tsr_cl_adopt_buffer(tsr_context *context, cl_mem buffer, size_t bytes);
void tsr_cl_release_memory(tsr_context *context, tsr_cl_memory *memory);
tsr_status tsr_cl_create_image(tsr_context *context, tsr_image *image);
void tsr_cl_destroy_memory(tsr_context *context, tsr_device_memory *memory);
tsr_status tsr_cl_map(tsr_context *context, const tsr_image *image, tsr_access access,
                      tsr_image *mapped);
tsr_status tsr_cl_unmap(tsr_context *context, tsr_device_memory *memory);

/* import.c */
void tsr_cl_find_importer(tsr_cl_device *device);
tsr_status tsr_cl_import(tsr_context *context, const tsr_image *frame, const tsr_dma_buf *planes,
                         tsr_image *image, bool *is_shared);
/* Refuses an imported frame, shared or not, so that a program does the same on every board. */
tsr_status tsr_cl_check_writable(tsr_context *context, const tsr_image *image);
void tsr_cl_retire_frame(tsr_context *context, tsr_cl_memory *memory);
void tsr_cl_trim_spares(tsr_context *context, int32_t kept);

/* copy.c */
tsr_cl_image tsr_cl_image_of(const tsr_image *image); /* without a buffer for a host image */
void tsr_cl_copy(tsr_cl_call *call, const tsr_cl_image *from, const tsr_cl_image *to,
                 tsr_window window);

/* tables.c */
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
