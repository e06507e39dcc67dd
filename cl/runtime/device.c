/* Opening and closing a device. */
#include "cl/runtime/device.h"

#include "cl/runtime/listing.h"

#include <string.h>

void *tsr_cl_allocate(tsr_context *context, size_t bytes)
{
    void *memory = context->allocator.allocate(context->allocator.user, bytes);
    if (!memory) {
        tsr_set_error(&context->error, "out of memory for %zu bytes", bytes);
        return NULL;
    }
    return memset(memory, 0, bytes);
}

void tsr_cl_free(tsr_context *context, void *memory)
{
    if (memory)
        context->allocator.release(context->allocator.user, memory);
}

tsr_status tsr_cl_wait(tsr_context *context)
{
    const tsr_cl_device *device = context->opencl;
    return tsr_cl_check(&context->error, device->cl.Finish(device->queue),
                        "finish the queued work");
}

static tsr_status query(const tsr_cl_device *device, cl_device_info what, void *value, size_t bytes,
                        tsr_error *error)
{
    return tsr_cl_check(error, device->cl.GetDeviceInfo(device->id, what, bytes, value, NULL),
                        "ask the device for its limits");
}

static tsr_status read_limits(tsr_cl_device *device, tsr_error *error)
{
    /* Simple operations for each compute unit: about 50 ms on the smallest Mali, a tenth of the
     * time after which Panfrost and Adreno's kernel driver reset a job. */
    const uint64_t launch_work_per_unit = 500000000;
    tsr_cl_limits *limits = &device->limits;
    cl_uint units = 0;
    cl_bool is_unified = CL_FALSE;
    cl_device_local_mem_type local_type = CL_GLOBAL;
    size_t sides[8] = {0};
    TSR_TRY(query(device, CL_DEVICE_MAX_COMPUTE_UNITS, &units, sizeof units, error));
    TSR_TRY(query(device, CL_DEVICE_HOST_UNIFIED_MEMORY, &is_unified, sizeof is_unified, error));
    TSR_TRY(query(device, CL_DEVICE_LOCAL_MEM_TYPE, &local_type, sizeof local_type, error));
    TSR_TRY(query(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides, sizeof sides, error));
    TSR_TRY(query(device, CL_DEVICE_LOCAL_MEM_SIZE, &limits->local_bytes, sizeof(cl_ulong), error));
    TSR_TRY(query(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, &limits->buffer_bytes, sizeof(cl_ulong),
                  error));
    limits->compute_units = tsr_max(1, (int32_t)units);
    limits->shares_host_memory = is_unified;
    limits->has_fast_local_memory = local_type == CL_LOCAL;
    limits->group_sides = (tsr_cl_size){(int32_t)sides[0], (int32_t)sides[1]};
    limits->launch_work = launch_work_per_unit * (uint64_t)limits->compute_units;
    return TSR_OK;
}

static tsr_status create_queue(tsr_cl_device *device, tsr_error *error)
{
    TSR_TRY(query(device, CL_DEVICE_PLATFORM, &device->platform, sizeof(cl_platform_id), error));
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)device->platform, 0};
    cl_int code = CL_SUCCESS;
    device->context = device->cl.CreateContext(properties, 1, &device->id, NULL, NULL, &code);
    TSR_TRY(tsr_cl_check(error, code, "open the device"));
    device->queue = device->cl.CreateCommandQueue(device->context, device->id, 0, &code);
    return tsr_cl_check(error, code, "create a queue");
}

static tsr_status create_mailbox(tsr_cl_device *device, tsr_error *error)
{
    cl_int code = CL_SUCCESS;
    device->mailbox_buffer = device->cl.CreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR,
                                                     TSR_CL_MAILBOX_BYTES, NULL, &code);
    TSR_TRY(tsr_cl_check(error, code, "create a buffer"));
    device->mailbox = device->cl.EnqueueMapBuffer(device->queue, device->mailbox_buffer, CL_TRUE,
                                                  CL_MAP_READ | CL_MAP_WRITE, 0,
                                                  TSR_CL_MAILBOX_BYTES, 0, NULL, NULL, &code);
    return tsr_cl_check(error, code, "map a buffer");
}

tsr_status tsr_cl_open_device(tsr_cl_device *device, const char *choice, tsr_error *error)
{
    TSR_TRY(tsr_cl_load_driver(&device->cl, error));
    TSR_TRY(tsr_cl_choose_device(&device->cl, choice, &device->id, error));
    tsr_cl_describe_id(&device->cl, device->id, &device->info);
    TSR_TRY(read_limits(device, error));
    TSR_TRY(create_queue(device, error));
    return device->limits.shares_host_memory ? TSR_OK : create_mailbox(device, error);
}

void tsr_cl_drain_device(const tsr_cl_device *device)
{
    if (device->mailbox)
        (void)device->cl.EnqueueUnmapMemObject(device->queue, device->mailbox_buffer,
                                               device->mailbox, 0, NULL, NULL);
    if (device->queue)
        (void)device->cl.Finish(device->queue);
}

void tsr_cl_close_device(tsr_cl_device *device)
{
    if (device->mailbox_buffer)
        (void)device->cl.ReleaseMemObject(device->mailbox_buffer);
    if (device->queue)
        (void)device->cl.ReleaseCommandQueue(device->queue);
    if (device->context)
        (void)device->cl.ReleaseContext(device->context);
    tsr_cl_unload_driver(&device->cl);
}
