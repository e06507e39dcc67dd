#include "cl/runtime/images.h"

#include "cl/runtime/copy.h"
#include "cl/runtime/import.h"

static cl_mem mappable_buffer(const tsr_cl_memory *memory)
{
    return tsr_cl_is_shared(&memory->checked) ? memory->readable.buffer : memory->buffer;
}

/* Each pixel keeps its offset, so the image's layout holds for the copy too. */
static tsr_status copy_for_mapping(tsr_context *context, const tsr_image *image)
{
    tsr_cl_memory *memory = (tsr_cl_memory *)image->memory;
    TSR_TRY(tsr_cl_reserve(context, &memory->readable, memory->checked.bytes));
    tsr_cl_call call = tsr_cl_begin(context);
    const tsr_cl_image from = tsr_cl_image_of(image);
    const tsr_cl_image to = {memory->readable.buffer, *image};
    tsr_cl_copy(&call, &from, &to, tsr_image_window(image));
    return tsr_cl_end(&call);
}

tsr_status tsr_cl_map(tsr_context *context, const tsr_image *image, tsr_access access,
                      tsr_image *mapped)
{
    if (access & TSR_ACCESS_WRITE)
        TSR_TRY(tsr_cl_check_writable(context, image));
    if (tsr_cl_is_shared(image->memory))
        TSR_TRY(copy_for_mapping(context, image));
    const tsr_cl_device *device = context->opencl;
    tsr_cl_memory *memory = (tsr_cl_memory *)image->memory;
    const cl_map_flags flags = (access & TSR_ACCESS_READ ? CL_MAP_READ : 0) |
                               (access & TSR_ACCESS_WRITE ? CL_MAP_WRITE : 0);
    cl_int code = CL_SUCCESS;
    uint8_t *start =
        device->cl.EnqueueMapBuffer(device->queue, mappable_buffer(memory), CL_TRUE, flags, 0,
                                    memory->checked.bytes, 0, NULL, NULL, &code);
    TSR_TRY(tsr_cl_check(&context->error, code, "map the image"));
    memory->checked.mapping = start;
    *mapped = *image;
    mapped->memory = NULL;
    for (int32_t i = 0; i < tsr_format_planes(mapped->format); i++) {
        tsr_plane *plane = &mapped->planes[i];
        *plane = (tsr_plane){start + plane->offset, plane->stride, 0};
    }
    return TSR_OK;
}

tsr_status tsr_cl_unmap(tsr_context *context, tsr_device_memory *memory)
{
    const tsr_cl_device *device = context->opencl;
    const cl_int code = device->cl.EnqueueUnmapMemObject(
        device->queue, mappable_buffer((tsr_cl_memory *)memory), memory->mapping, 0, NULL, NULL);
    TSR_TRY(tsr_cl_check(&context->error, code, "unmap the image"));
    memory->mapping = NULL;
    return TSR_OK;
}

void tsr_cl_destroy_memory(tsr_context *context, tsr_device_memory *memory)
{
    tsr_cl_unlist_memory(context, memory);
    tsr_let_go(memory->lease);
    if (memory->mapping)
        (void)tsr_cl_unmap(context, memory);
    memory->mapping = NULL;
    tsr_cl_memory *own = (tsr_cl_memory *)memory;
    if (own->origin == TSR_CL_CREATED)
        tsr_cl_release_memory(context, own);
    else
        tsr_cl_retire_frame(context, own);
}
