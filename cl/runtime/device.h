/* The state of an OpenCL context, shared by the files of the runtime. Operations use call.h. */
#ifndef TARSIER_CL_DEVICE_H
#define TARSIER_CL_DEVICE_H

#include "cl/runtime/call.h"

enum {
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

/* Opens the device that `choice` names, or the best. Close it after a failure too. */
tsr_status tsr_cl_open_device(tsr_cl_device *device, const char *choice, tsr_error *error);
/* Waits for the queue and unmaps the mailbox, after which buffers can be released. */
void tsr_cl_drain_device(const tsr_cl_device *device);
void tsr_cl_close_device(tsr_cl_device *device);

void *tsr_cl_allocate(tsr_context *context, size_t bytes); /* zeroed; sets the error if NULL */
void tsr_cl_free(tsr_context *context, void *memory);
tsr_status tsr_cl_wait(tsr_context *context);

/* Records the result of a driver's call in a call that has not failed so far. */
static inline bool tsr_cl_note(tsr_cl_call *call, cl_int code, const char *action)
{
    call->status = tsr_cl_check(&call->context->error, code, action);
    return call->status == TSR_OK;
}

#endif
