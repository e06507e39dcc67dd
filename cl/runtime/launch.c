/* Setting a kernel's arguments and queueing it. */
#include "cl/runtime/queue.h"
#include "cl/runtime/tuning.h"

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
