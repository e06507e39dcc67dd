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

/* Each part is flushed, so that the driver makes it a job of its own for the watchdog. */
void tsr_cl_queue(tsr_cl_call *call, const tsr_cl_kernel *kernel, const tsr_cl_range *range,
                  tsr_cl_size group)
{
    const tsr_cl_device *device = call->context->opencl;
    const size_t local[2] = {(size_t)group.x, (size_t)group.y};
    const size_t whole[2] = {(size_t)tsr_round_up(range->items.x, group.x),
                             (size_t)tsr_round_up(range->items.y, group.y)};
    const size_t along = whole[1] > local[1] ? 1 : 0;
    const uint64_t item_cost = range->item_cost > 1 ? (uint64_t)range->item_cost : 1;
    const uint64_t affordable =
        call->limits->launch_work / item_cost / whole[!along] / local[along];
    const uint64_t step = (affordable > 1 ? affordable : 1) * local[along];

    size_t offset[2] = {0, 0};
    size_t part[2] = {whole[0], whole[1]};
    for (; offset[along] < whole[along] && call->status == TSR_OK; offset[along] += part[along]) {
        const size_t left = whole[along] - offset[along];
        part[along] = step < left ? (size_t)step : left;
        cl_int code = device->cl.EnqueueNDRangeKernel(device->queue, kernel->handle, 2, offset,
                                                      part, local, 0, NULL, NULL);
        if (code == CL_SUCCESS && part[along] < whole[along])
            code = device->cl.Flush(device->queue);
        tsr_cl_note(call, code, "run a kernel");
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
