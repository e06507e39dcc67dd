/* Setting a kernel's arguments and queueing it. */
#include "cl/program.h"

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

static void set_argument(tsr_cl_call *call, const tsr_cl_kernel *kernel, cl_uint *index,
                         const void *value, size_t bytes)
{
    const tsr_cl_driver *cl = &call->context->opencl->cl;
    if (call->status == TSR_OK)
        tsr_cl_note(call, cl->SetKernelArg(kernel->handle, (*index)++, bytes, value),
                    "set a kernel's argument");
}

/* The three arguments of PLANE_ARGUMENT in common.cl. */
static void set_plane(tsr_cl_call *call, const tsr_cl_kernel *kernel, cl_uint *index,
                      const tsr_cl_image *image, int32_t plane)
{
    const tsr_image *layout = &image->layout;
    const cl_long offset = (cl_long)layout->planes[plane].offset;
    const cl_int4 shape = {{(cl_int)layout->planes[plane].stride, layout->width, layout->height}};
    set_argument(call, kernel, index, &image->buffer, sizeof(cl_mem));
    set_argument(call, kernel, index, &offset, sizeof offset);
    set_argument(call, kernel, index, &shape, sizeof shape);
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

void tsr_cl_launch(tsr_cl_call *call, tsr_cl_kernel *kernel, tsr_cl_range range,
                   const tsr_cl_argument *arguments, size_t count)
{
    if (call->status != TSR_OK || range.items.x <= 0 || range.items.y <= 0)
        return;
    cl_uint index = 0;
    for (size_t i = 0; i < count; i++) {
        if (arguments[i].image)
            set_plane(call, kernel, &index, arguments[i].image, arguments[i].plane);
        else
            set_argument(call, kernel, &index, arguments[i].value, arguments[i].bytes);
    }
    tsr_cl_queue(call, kernel, &range, tsr_cl_choose_group(call, kernel, &range));
}
