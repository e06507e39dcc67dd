#include "cl/runtime/queue.h"

tsr_cl_call tsr_cl_begin(tsr_context *context)
{
    return (tsr_cl_call){.context = context, .limits = &context->opencl->limits};
}

void tsr_cl_flush(tsr_cl_call *call)
{
    const tsr_cl_device *device = call->context->opencl;
    if (call->status == TSR_OK)
        tsr_cl_note(call, device->cl.Flush(device->queue), "start the queued work");
}

void tsr_cl_fill(tsr_cl_call *call, cl_mem buffer, uint32_t value, size_t words)
{
    const tsr_cl_device *device = call->context->opencl;
    if (call->status == TSR_OK && words > 0)
        tsr_cl_note(call,
                    device->cl.EnqueueFillBuffer(device->queue, buffer, &value, sizeof value, 0,
                                                 words * sizeof value, 0, NULL, NULL),
                    "fill a buffer");
}

bool tsr_cl_read(tsr_cl_call *call, cl_mem buffer, size_t offset, void *data, size_t bytes)
{
    if (call->status != TSR_OK || bytes == 0)
        return call->status == TSR_OK;
    const tsr_cl_device *device = call->context->opencl;
    void *landing = device->mailbox && bytes <= TSR_CL_MAILBOX_BYTES ? device->mailbox : data;
    const cl_int code = device->cl.EnqueueReadBuffer(device->queue, buffer, CL_TRUE, offset, bytes,
                                                     landing, 0, NULL, NULL);
    if (code == CL_SUCCESS && landing != data)
        memcpy(data, landing, bytes);
    return tsr_cl_note(call, code, "read from the device");
}

bool tsr_cl_write(tsr_cl_call *call, cl_mem buffer, size_t offset, const void *data, size_t bytes)
{
    const tsr_cl_device *device = call->context->opencl;
    if (call->status == TSR_OK && bytes > 0)
        tsr_cl_note(call,
                    device->cl.EnqueueWriteBuffer(device->queue, buffer, CL_TRUE, offset, bytes,
                                                  data, 0, NULL, NULL),
                    "write to the device");
    return call->status == TSR_OK;
}

tsr_cl_size tsr_cl_fit_group(const tsr_cl_call *call, const tsr_cl_kernel *kernel,
                             tsr_cl_size wanted)
{
    const int32_t limit = kernel ? kernel->group_limit : 1;
    const tsr_cl_size sides = call->limits->group_sides;
    tsr_cl_size group = wanted;
    while (group.x > 1 && (group.x > sides.x || group.x > limit))
        group.x /= 2;
    while (group.y > 1 && (group.y > sides.y || group.x * group.y > limit))
        group.y /= 2;
    return group;
}

/* How many of `count` items make a part, if each costs `cost`: whole work-groups, at least one. */
static int32_t affordable(const tsr_cl_call *call, int32_t count, int32_t group, uint64_t cost)
{
    const uint64_t items = call->limits->launch_work / cost;
    return items >= (uint64_t)count ? count : tsr_max((int32_t)items / group, 1) * group;
}

/* Parts are rows of work-groups, or pieces of one if that alone is too long. Each is flushed, so
 * that the driver makes it a job of its own for the watchdog. */
void tsr_cl_queue(tsr_cl_call *call, const tsr_cl_kernel *kernel, const tsr_cl_range *range,
                  tsr_cl_size group)
{
    const tsr_cl_device *device = call->context->opencl;
    const tsr_cl_size whole = {tsr_round_up(range->items.x, group.x),
                               tsr_round_up(range->items.y, group.y)};
    const uint64_t item_cost = range->item_cost > 1 ? (uint64_t)range->item_cost : 1;
    const tsr_cl_size step = {affordable(call, whole.x, group.x, item_cost * (uint64_t)group.y),
                              affordable(call, whole.y, group.y, item_cost * (uint64_t)whole.x)};
    const bool is_split = step.x < whole.x || step.y < whole.y;
    const size_t local[2] = {(size_t)group.x, (size_t)group.y};
    for (int32_t y = 0; y < whole.y; y += step.y) {
        for (int32_t x = 0; x < whole.x && call->status == TSR_OK; x += step.x) {
            const size_t offset[2] = {(size_t)x, (size_t)y};
            const size_t part[2] = {(size_t)tsr_min(step.x, whole.x - x),
                                    (size_t)tsr_min(step.y, whole.y - y)};
            tsr_cl_note(call,
                        device->cl.EnqueueNDRangeKernel(device->queue, kernel->handle, 2, offset,
                                                        part, local, 0, NULL, NULL),
                        "run a kernel");
            if (is_split)
                tsr_cl_flush(call);
        }
    }
}
